// MySQL 8's schema changes, writes and queries, for generating.
//
// The rules keep apart what MySQL refuses together: a table has one primary
// key, a partitioned one has no foreign key, an option goes with its engine.
// harness/mysql fills the holes, each of which is named for what it must suit.
grammar mysql;

options { caseInsensitive = true; frame = statement; }

statement
  : {6}? create_table | {5}? alter_table | create_index | create_view
  | {0.3}? alter_view | {2}? drop | {0.2}? rename_table | {0.2}? truncate_table
  | {6}? select | {2}? insert | {0.5}? replace | {1.5}? update | delete
  ;

// DROP ------------------------------------------------------------------------

drop
  : drop_table | drop_view | drop_index | drop_database | drop_event
  | drop_routine | drop_trigger | drop_server | drop_tablespace
  | drop_logfile_group | drop_reference_system | drop_resource_group
  | drop_role | drop_user
  ;
drop_table
  : 'DROP' ('TABLE' | 'TABLES') if_exists? spare_table (',' spare_table)* cascade?
  | {0.3}? 'DROP' 'TEMPORARY' 'TABLE' if_exists? spare_temporary_table cascade?
  ;
drop_view : 'DROP' 'VIEW' if_exists? spare_view (',' spare_view)* cascade? ;
drop_index : 'DROP' 'INDEX' old_index 'ON' old_table algorithm? lock? ;
drop_database : 'DROP' ('DATABASE' | 'SCHEMA') if_exists? absent_name ;
drop_event : 'DROP' 'EVENT' if_exists? absent_name ;
drop_routine : 'DROP' ('FUNCTION' | 'PROCEDURE') if_exists? absent_name ;
drop_trigger : 'DROP' 'TRIGGER' if_exists? absent_name ;
drop_server : 'DROP' 'SERVER' if_exists? absent_name ;
drop_tablespace : 'DROP' 'UNDO'? 'TABLESPACE' absent_name ;
drop_logfile_group : 'DROP' 'LOGFILE' 'GROUP' absent_name 'ENGINE' '='? 'InnoDB' ;
drop_reference_system
  : 'DROP' 'SPATIAL' 'REFERENCE' 'SYSTEM' if_exists? absent_number ;
drop_resource_group : 'DROP' 'RESOURCE' 'GROUP' absent_name 'FORCE'? ;
drop_role : 'DROP' 'ROLE' if_exists? absent_account (',' absent_account)* ;
drop_user : 'DROP' 'USER' if_exists? absent_account (',' absent_account)* ;
if_exists : 'IF' 'EXISTS' ;
cascade : 'RESTRICT' | 'CASCADE' ;

rename_table : 'RENAME' ('TABLE' | 'TABLES') renaming ({0.3}? ',' renaming)* ;
renaming : spare_table 'TO' new_table ;
truncate_table : 'TRUNCATE' 'TABLE'? spare_table ;

// CREATE TABLE ----------------------------------------------------------------

create_table
  : {20}? table_head definitions ({0.5}? innodb_options)?
  | {4}? table_head partitioned_definitions ({0.2}? common_options)? partitioning
  | {3}? table_head plain_definitions other_engine_options
  | {2}? temporary_head plain_definitions ({0.3}? common_options)?
  | {0.3}? (table_head | temporary_head) ('LIKE' table | '(' 'LIKE' table ')')
  | {0.5}? table_head ('IGNORE' | 'REPLACE')? 'AS'? whole_rows
  ;
table_head : 'CREATE' 'TABLE' ({0.1}? if_not_exists)? new_table ;
temporary_head : 'CREATE' 'TEMPORARY' 'TABLE' ({0.1}? if_not_exists)? new_table ;
if_not_exists : 'IF' 'NOT' 'EXISTS' ;

definitions
  : '(' first_column ({0.5}? ',' primary)? ({0.7}? ',' any_column)*
    ({0.5}? ',' table_constraint)* ')' ;
partitioned_definitions
  : '(' first_column ({0.6}? ',' (small_column | large_column))*
    ({0.3}? ',' (index | check))* ')' ;
plain_definitions
  : '(' first_column ({0.6}? ',' small_column)* ({0.2}? ',' unique)? ')' ;
// Visible, as one column must be. Columns that a key needs go in front of it.
first_column : small_column ;
primary : {2}? serial_column | primary_column | {2}? primary_key ;
any_column
  : ({8}? small_column | {4}? large_column | unique_column | {1.5}? timestamp_column
    | {1.5}? spatial_column | {1.5}? generated_column)
    ({0.05}? visibility)? ;

// Columns ---------------------------------------------------------------------

small_column : new_column small_type attributes ({0.1}? column_check)? ;
large_column : new_column large_type attributes ;
unique_column
  : keyed_column small_type ({0.3}? not_null)? 'UNIQUE' 'KEY'? notes ;
primary_column : keyed_column small_type ({0.3}? not_null)? 'PRIMARY'? 'KEY' notes ;
serial_column
  : {4}? keyed_column integer_type not_null? 'AUTO_INCREMENT'
    ({4}? 'PRIMARY'? 'KEY' | 'UNIQUE') notes
  | keyed_column 'SERIAL'
  | {0.5}? keyed_column integer_type 'SERIAL' 'DEFAULT' 'VALUE'
  ;
timestamp_column
  : new_column timestamp_type ({0.3}? not_null)? ({0.8}? 'DEFAULT' now)?
    ('ON' 'UPDATE' now)? notes ;
now
  : ({3}? 'CURRENT_TIMESTAMP' | 'NOW' | 'LOCALTIME' | 'LOCALTIMESTAMP')
    '(' same_fraction ')' ;
spatial_column
  : new_column spatial_type ({0.5}? not_null)? ({0.3}? 'SRID' srid)? notes ;
generated_column
  : new_column ('BIGINT' | 'DOUBLE') ('GENERATED' 'ALWAYS')? 'AS' '(' row_number ')'
    ('VIRTUAL' | 'STORED')? ({0.2}? not_null)? ({0.1}? 'COMMENT' text)? ;

attributes
  : ({0.6}? ({3}? not_null default? | nullable ('DEFAULT' 'NULL')? | {3}? default))?
    notes ;
not_null : 'NOT' 'NULL' ;
nullable : 'NULL' ;
default : 'DEFAULT' ({6}? default_value | '(' value ')') ;
notes
  : ({0.1}? 'COMMENT' text)?
    ({0.04}? 'COLUMN_FORMAT' ('FIXED' | 'DYNAMIC' | 'DEFAULT'))?
    ({0.04}? 'STORAGE' ('DISK' | 'MEMORY'))? ({0.02}? secondary_attribute)? ;
secondary_attribute : 'SECONDARY_ENGINE_ATTRIBUTE' '='? json_text ;
visibility : 'VISIBLE' | 'INVISIBLE' ;
column_check
  : ({0.3}? constraint_name)? 'CHECK' '(' own_column ('<>' | '>=' | '<=') value ')'
    ({0.3}? enforcement)? ;
enforcement : 'NOT'? 'ENFORCED' ;

// Types -----------------------------------------------------------------------

small_type
  : {7}? integer_type | {0.5}? boolean_type | {2}? decimal_type | {2}? float_type
  | {0.7}? bit_type | {5}? char_type | national_type | binary_type | date_type
  | time_type | timestamp_type | {0.5}? year_type | enum_type | {0.7}? set_type
  ;
large_type : {3}? text_type | {2}? blob_type | json_type ;

integer_type
  : ({5}? 'INT' | 'INTEGER' | 'TINYINT' | 'SMALLINT' | 'MEDIUMINT' | {2}? 'BIGINT'
    | {0.5}? ('MIDDLEINT' | 'INT1' | 'INT2' | 'INT3' | 'INT4' | 'INT8'))
    ({0.15}? '(' display_width ')')? ({0.3}? sign)? ;
sign : 'SIGNED' | unsigned ;
unsigned : {3}? 'UNSIGNED' | 'UNSIGNED'? 'ZEROFILL' ;
boolean_type : 'BOOL' | 'BOOLEAN' ;
decimal_type
  : ({3}? 'DECIMAL' | 'DEC' | 'NUMERIC' | 'FIXED')
    ({0.8}? '(' precision ({0.7}? ',' scale)? ')')? ({0.15}? sign)? ;
float_type
  : {4}? ({2}? 'FLOAT' | {2}? 'DOUBLE' ({0.3}? 'PRECISION')? | 'REAL' | 'FLOAT4' | 'FLOAT8')
    ({0.2}? '(' precision ',' scale ')')? ({0.15}? sign)?
  | 'FLOAT' '(' float_bits ')'
  ;
bit_type : 'BIT' ({0.7}? '(' bit_length ')')? ;
char_type
  : ( ('CHAR' | {0.3}? 'CHARACTER') ({0.8}? '(' length ')')?
    | {2}? ({4}? 'VARCHAR' | 'CHAR' 'VARYING' | 'CHARACTER' 'VARYING') '(' length ')' )
    ({0.35}? encoding)? ;
national_type
  : ('NCHAR' | 'NATIONAL' 'CHAR') ({0.8}? '(' length ')')?
  | ('NVARCHAR' | 'NATIONAL' ('VARCHAR' | 'CHAR' 'VARYING') | 'NCHAR' ('VARCHAR' | 'VARYING'))
    '(' length ')'
  ;
binary_type
  : 'BINARY' ({0.8}? '(' length ')')? | 'VARBINARY' '(' length ')'
  | {0.2}? 'CHAR' '(' length ')' 'BYTE' ;
encoding
  : {4}? character_set charset ('COLLATE' collation)? | {2}? 'COLLATE' collation
  | 'BINARY' | {0.5}? 'ASCII' | {0.5}? 'UNICODE' ;
character_set : {2}? 'CHARACTER' 'SET' | 'CHARSET' | {0.3}? 'CHAR' 'SET' ;
date_type : 'DATE' ;
time_type : 'TIME' ('(' fraction ')')? ;
timestamp_type : ('TIMESTAMP' | 'DATETIME') ('(' fraction ')')? ;
year_type : 'YEAR' ;
enum_type : 'ENUM' members ;
set_type : 'SET' members ;
members : '(' member ({0.65}? ',' member)* ')' ({0.15}? character_set charset)? ;
text_type
  : ({3}? 'TEXT' ({0.2}? '(' length ')')? | 'TINYTEXT' | 'MEDIUMTEXT' | 'LONGTEXT'
    | {0.3}? 'LONG' 'VARCHAR'?) ({0.25}? encoding)? ;
blob_type
  : {3}? 'BLOB' ({0.2}? '(' length ')')? | 'TINYBLOB' | 'MEDIUMBLOB' | 'LONGBLOB'
  | {0.3}? 'LONG' 'VARBINARY' ;
json_type : 'JSON' ;
spatial_type
  : 'GEOMETRY' | 'POINT' | 'LINESTRING' | 'POLYGON' | 'MULTIPOINT'
  | 'MULTILINESTRING' | 'MULTIPOLYGON' | 'GEOMETRYCOLLECTION' | 'GEOMCOLLECTION' ;

// Keys and constraints --------------------------------------------------------

table_constraint
  : {4}? index | {3}? unique | {2}? foreign_key | {2}? check | fulltext_index
  | {0.7}? spatial_index | functional_index ;
constraint_name : 'CONSTRAINT' ({0.8}? new_name)? ;
primary_key
  : ({0.2}? constraint_name)? 'PRIMARY' 'KEY' ({0.15}? index_type)? key_parts
    index_notes ;
unique
  : ({0.2}? constraint_name)? 'UNIQUE' index_word? new_name? ({0.15}? index_type)?
    key_parts index_options ;
index : index_word new_name? ({0.15}? index_type)? key_parts index_options ;
fulltext_index : 'FULLTEXT' index_word? new_name? text_parts ;
spatial_index : 'SPATIAL' index_word? new_name? spatial_part ;
functional_index : index_word new_name? functional_parts ;
index_word : 'INDEX' | 'KEY' ;
index_type : 'USING' ({4}? 'BTREE' | 'HASH') ;
index_options : index_notes ({0.15}? visibility)? ;
index_notes
  : ({0.1}? 'COMMENT' text)? ({0.05}? index_type)? ({0.02}? secondary_attribute)? ;
key_parts : '(' key_part ({0.4}? ',' key_part)* ')' ;
key_part : ({5}? key_column | prefixed_column '(' prefix_length ')') ({0.2}? direction)? ;
direction : 'ASC' | 'DESC' ;
text_parts : '(' text_column ')' ({0.2}? 'WITH' 'PARSER' 'NGRAM')? ({0.1}? 'COMMENT' text)? ;
spatial_part : '(' geometry_column ')' ({0.1}? 'COMMENT' text)? ;
functional_parts
  : {3}? '(' '(' row_operation ')' ({0.2}? direction)? ({0.3}? ',' key_part)? ')'
  | '(' '(' array_cast ')' ')'
  ;
array_cast : 'CAST' '(' json_column '->' json_path 'AS' 'UNSIGNED' 'ARRAY' ')' ;
foreign_key
  : ({0.4}? constraint_name)? 'FOREIGN' 'KEY' ({0.2}? new_name)? '(' child_column ')'
    'REFERENCES' own_table '(' parent_column ')'
    ({0.1}? 'MATCH' ('FULL' | 'PARTIAL' | 'SIMPLE'))?
    ('ON' 'DELETE' action)? ('ON' 'UPDATE' action)? ;
action : 'RESTRICT' | 'CASCADE' | 'SET' 'NULL' | 'NO' 'ACTION' | 'SET' 'DEFAULT' ;
check : ({0.4}? constraint_name)? 'CHECK' '(' row_test ')' ({0.3}? enforcement)? ;

// Deterministic, and over the table's own columns.
row_test
  : {5}? row_number comparison row_number
  | integer_column 'NOT'? 'BETWEEN' count 'AND' count
  | integer_column 'NOT'? 'IN' '(' count (',' count)* ')'
  | {0.5}? integer_column 'IS' 'NOT' 'NULL'
  | '(' row_test ('AND' | 'OR') row_test ')'
  ;
row_number : integer_column | row_operation ;
row_operation
  : {3}? integer_column ('+' | '*' | 'DIV' | '%') count
  | ('ABS' | 'SIGN') '(' row_number ')'
  | ('GREATEST' | 'COALESCE') '(' row_number ',' count ')'
  ;

// Table options ---------------------------------------------------------------

innodb_options
  : ('ENGINE' '='? 'InnoDB' | common_option | innodb_option)
    ({0.4}? ({0.2}? ',')? common_option)* ;
innodb_option
  : {3}? 'ROW_FORMAT' '='? ('DEFAULT' | 'DYNAMIC' | 'COMPRESSED' | 'REDUNDANT' | 'COMPACT')
  | 'KEY_BLOCK_SIZE' '='? block_size
  | 'COMPRESSION' '='? compression
  | 'ENCRYPTION' '='? no_text
  | 'AUTOEXTEND_SIZE' '='? extent_size
  | {0.2}? 'TABLESPACE' '='? 'innodb_file_per_table'
  ;
other_engine_options
  : {3}? 'ENGINE' '='? 'MyISAM' ({0.6}? myisam_option)* ({0.3}? common_options)?
  | 'ENGINE' '='? ('MEMORY' | 'HEAP' | 'BLACKHOLE') ({0.3}? common_options)?
  | 'ENGINE' '='? ('MERGE' | 'MRG_MyISAM') ('UNION' '='? '(' ')')?
    ('INSERT_METHOD' '='? ('NO' | 'FIRST' | 'LAST'))?
  ;
myisam_option
  : ('CHECKSUM' | 'TABLE_CHECKSUM' | 'DELAY_KEY_WRITE') '='? flag
  | 'PACK_KEYS' '='? (flag | 'DEFAULT')
  | 'ROW_FORMAT' '='? ('FIXED' | 'DYNAMIC')
  | {0.1}? ('DATA' | 'INDEX') 'DIRECTORY' '='? absent_directory
  ;
common_options : common_option ({0.4}? ({0.2}? ',')? common_option)* ;
common_option
  : {2}? 'DEFAULT'? character_set '='? charset
  | 'DEFAULT'? 'COLLATE' '='? collation
  | {2}? 'COMMENT' '='? text
  | {3}? ('AUTO_INCREMENT' | 'AVG_ROW_LENGTH' | 'MAX_ROWS' | 'MIN_ROWS') '='? count
  | ('STATS_AUTO_RECALC' | 'STATS_PERSISTENT') '='? (flag | 'DEFAULT')
  | {0.5}? 'STATS_SAMPLE_PAGES' '='? (count | 'DEFAULT')
  | {0.2}? 'PASSWORD' '='? text
  | {0.1}? 'CONNECTION' '='? text
  | {0.2}? secondary_attribute
  ;

// Partitions ------------------------------------------------------------------

partitioning
  : 'PARTITION' 'BY'
    ( {2}? hashing ({0.7}? 'PARTITIONS' partition_count)?
    | {2}? 'RANGE' bounding '(' range_partition (',' range_partition)*
      (',' last_partition)? ')'
    | {2}? 'LIST' bounding '(' list_partition (',' list_partition)* ')'
    ) ;
hashing
  : ({0.3}? 'LINEAR')? 'HASH' '(' integer_column ')'
  | ({0.3}? 'LINEAR')? 'KEY' ({0.2}? 'ALGORITHM' '=' one_or_two)? '(' integer_column ')'
  ;
bounding
  : 'COLUMNS'? '(' integer_column ')'
    ({0.2}? 'SUBPARTITION' 'BY' hashing ('SUBPARTITIONS' partition_count)?)? ;
range_partition
  : 'PARTITION' new_name 'VALUES' 'LESS' 'THAN' '(' bound ')' partition_options ;
last_partition
  : 'PARTITION' new_name 'VALUES' 'LESS' 'THAN' ('MAXVALUE' | '(' 'MAXVALUE' ')') ;
list_partition
  : 'PARTITION' new_name 'VALUES' 'IN' '(' bound (',' bound)* ')' partition_options ;
partition_options
  : ({0.03}? 'STORAGE'? 'ENGINE' '='? 'InnoDB')? ({0.1}? 'COMMENT' '='? text)?
    ({0.1}? ('MAX_ROWS' | 'MIN_ROWS') '='? count)? ;

// ALTER TABLE -----------------------------------------------------------------

alter_table
  : 'ALTER' 'TABLE' old_table
    ( {8}? ({0.1}? alter_manner ',')? alteration ({0.3}? ',' alteration)*
    | {0.5}? 'ADD' ('COLUMN'? (serial_column | primary_column) | primary_key)
    | {0.3}? drop_primary_key
    | {0.3}? 'RENAME' ('TO' | 'AS')? new_table
    | {0.7}? innodb_options
    | {0.5}? partitioning
    | hash_partition_change
    | range_partition_change
    | {0.05}? ('DISCARD' | 'IMPORT') 'TABLESPACE'
    ) ;
alter_manner : algorithm | lock ;
algorithm : 'ALGORITHM' '='? ({2}? 'DEFAULT' | 'INPLACE' | {2}? 'COPY') ;
lock : 'LOCK' '='? ('DEFAULT' | {0.5}? 'NONE' | 'SHARED' | 'EXCLUSIVE') ;
alteration
  : {5}? 'ADD' 'COLUMN'? any_column ({0.3}? position)?
  | 'ADD' 'COLUMN'? '(' any_column (',' any_column)* ')'
  | {4}? 'ADD' table_constraint
  | {2}? 'CHANGE' 'COLUMN'? old_column any_column ({0.2}? position)?
  | {2}? 'MODIFY' 'COLUMN'? old_column (small_type | large_type) attributes
    ({0.2}? position)?
  | {2}? 'DROP' 'COLUMN'? old_column ({0.1}? cascade)?
  | 'RENAME' 'COLUMN' old_column 'TO' new_name
  | {2}? 'ALTER' 'COLUMN'? old_column ('SET' (default | visibility) | 'DROP' 'DEFAULT')
  | 'DROP' index_word old_index
  | 'RENAME' index_word old_index 'TO' new_name
  | 'ALTER' 'INDEX' old_index visibility
  | 'DROP' 'FOREIGN' 'KEY' old_foreign_key
  | 'DROP' ('CHECK' | 'CONSTRAINT') old_check
  | 'ALTER' ('CHECK' | 'CONSTRAINT') old_check enforcement
  | 'CONVERT' 'TO' character_set charset ('COLLATE' collation)?
  | {0.5}? ('DISABLE' | 'ENABLE') 'KEYS'
  | {0.3}? 'FORCE'
  | common_option
  ;
position : 'FIRST' | 'AFTER' old_column ;
drop_primary_key : 'DROP' 'PRIMARY' 'KEY' ;
hash_partition_change
  : 'ADD' 'PARTITION' 'PARTITIONS' partition_count
  | 'COALESCE' 'PARTITION' one_or_two
  | {4}? ('ANALYZE' | 'CHECK' | 'OPTIMIZE' | 'REBUILD' | 'REPAIR' | 'TRUNCATE')
    'PARTITION' ('ALL' | partition)
  | 'REMOVE' 'PARTITIONING'
  ;
range_partition_change
  : 'ADD' 'PARTITION' '(' range_partition (',' range_partition)* ')'
  | 'DROP' 'PARTITION' partition
  | 'REORGANIZE' 'PARTITION' top_partition 'INTO' '(' range_partition (',' last_partition)? ')'
  | 'EXCHANGE' 'PARTITION' partition 'WITH' 'TABLE' spare_table
    (('WITH' | 'WITHOUT') 'VALIDATION')?
  ;

// Indexes and views -----------------------------------------------------------

create_index
  : {6}? 'CREATE' ({0.3}? 'UNIQUE')? 'INDEX' new_name ({0.2}? index_type)? 'ON' old_table
    ({4}? key_parts | functional_parts) index_options ({0.15}? (algorithm | lock))?
  | 'CREATE' 'FULLTEXT' 'INDEX' new_name 'ON' old_table text_parts
  | 'CREATE' 'SPATIAL' 'INDEX' new_name 'ON' old_table spatial_part
  ;
create_view : 'CREATE' ({0.3}? 'OR' 'REPLACE')? view_head new_view view_body ;
alter_view : 'ALTER' view_head spare_view view_body ;
view_head
  : ({0.3}? 'ALGORITHM' '=' ('UNDEFINED' | 'MERGE' | 'TEMPTABLE'))?
    ({0.15}? 'DEFINER' '=' 'CURRENT_USER')?
    ({0.2}? 'SQL' 'SECURITY' ('DEFINER' | 'INVOKER'))? 'VIEW' ;
view_body
  : 'AS' whole_rows ({0.3}? 'WITH' ('CASCADED' | 'LOCAL')? 'CHECK' 'OPTION')?
  | '(' new_name ')' 'AS' column_query
  ;

// Writes ----------------------------------------------------------------------

insert
  : 'INSERT' ({0.15}? ('LOW_PRIORITY' | 'HIGH_PRIORITY' | 'DELAYED'))? ({0.2}? 'IGNORE')?
    destination
    ( {4}? new_rows ({0.2}? 'AS' new_name)? | new_selection | {0.3}? new_row_values )
    ({0.25}? 'ON' 'DUPLICATE' 'KEY' 'UPDATE' assignments)? ;
replace
  : 'REPLACE' ({0.15}? ('LOW_PRIORITY' | 'DELAYED'))? destination
    ({4}? new_rows | new_selection | {0.3}? new_row_values) ;
destination
  : ({0.8}? 'INTO')? ({8}? table | hashed_table 'PARTITION' '(' all_partitions ')') ;
new_rows
  : {4}? targets ({4}? 'VALUES' | 'VALUE') row ({0.4}? ',' row)*
  | {0.3}? ('(' ')')? 'VALUES' '(' ')'
  | 'SET' assignment
  ;
new_row_values : targets 'VALUES' 'ROW' row ({0.4}? ',' 'ROW' row)* ;
new_selection : targets 'SELECT' selected_cell ',' selected_cell ('FROM' 'DUAL')? ;
selected_cell : value ;
targets : '(' target ',' target ')' ;
row : '(' cell ',' cell ')' ;
cell : {8}? value | 'DEFAULT' | 'NULL' ;
assignments : assignment ({0.3}? ',' assignment)* ;
assignment : target ({6}? '=' | ':=') cell ;

update
  : 'UPDATE' ({0.1}? 'LOW_PRIORITY')? ({0.2}? 'IGNORE')?
    ( {3}? ({8}? table | partitioned_table) alias 'SET' assignments row_choice
    | table alias first_join 'SET' assignments ({0.6}? where)? ) ;
delete
  : 'DELETE' ({0.1}? 'LOW_PRIORITY')? ({0.1}? 'QUICK')? ({0.2}? 'IGNORE')?
    ( {4}? 'FROM' table alias row_choice
    | first_alias ('.' '*')? 'FROM' table alias first_join ({0.6}? where)?
    | 'FROM' first_alias 'USING' table alias first_join ({0.6}? where)? ) ;
row_choice : ({0.8}? where)? ({0.2}? order_by)? ({0.2}? 'LIMIT' count)? ;

// Queries ---------------------------------------------------------------------

select
  : {10}? plain_select | {4}? grouped_select | {2}? window_select
  | {2}? compound_select | with_select | {0.5}? recursive_select
  | {0.3}? 'TABLE' table ({0.4}? limit)?
  | {0.3}? 'VALUES' 'ROW' '(' literal ')' (',' 'ROW' '(' literal ')')*
  ;
plain_select
  : 'SELECT' select_options ({0.2}? '*' | result ({0.4}? ',' result)*) from
    ({0.7}? where)? ({0.25}? order_by)? ({0.2}? limit)? ({0.1}? locking)?
  | {0.1}? 'SELECT' literal ({0.4}? ',' literal)* ({0.2}? 'FROM' 'DUAL')?
  ;
select_options
  : ({0.2}? ('ALL' | {3}? 'DISTINCT' | 'DISTINCTROW'))?
    ({0.08}? ('HIGH_PRIORITY' | 'STRAIGHT_JOIN' | 'SQL_SMALL_RESULT' | 'SQL_BIG_RESULT'
      | 'SQL_BUFFER_RESULT' | 'SQL_NO_CACHE' | 'SQL_CALC_FOUND_ROWS'))? ;
grouped_select
  : 'SELECT' aggregate ({0.3}? ',' aggregate)* from ({0.4}? where)?
    ({0.7}? 'GROUP' 'BY' column ({0.3}? ',' column)* ({0.15}? 'WITH' 'ROLLUP')?)?
    ({0.3}? 'HAVING' aggregate comparison literal)? ({0.15}? limit)? ;
window_select
  : {3}? 'SELECT' (result ',')? window_call 'OVER' window from ({0.4}? where)?
  | 'SELECT' window_call 'OVER' window_name from 'WINDOW' window_name 'AS' window
  ;
compound_select
  : compound_operand (set_operator compound_operand) ({0.25}? set_operator compound_operand)*
    ({0.2}? limit)? ;
compound_operand : {3}? column_query | '(' column_query ({0.3}? limit)? ')' ;
set_operator : ({3}? 'UNION' | 'INTERSECT' | 'EXCEPT') ('ALL' | 'DISTINCT')? ;
with_select : 'WITH' cte ({0.3}? ',' cte)* (plain_select | grouped_select) ;
cte : new_cte 'AS' derived_rows ;
recursive_select
  : 'WITH' 'RECURSIVE' series '(' step ')' 'AS' '(' 'SELECT' count 'UNION' 'ALL'?
    'SELECT' step '+' count 'FROM' series 'WHERE' step '<' count ')'
    'SELECT' '*' 'FROM' series ;
// Queries of one column, one value, and the columns that every source has.
column_query : 'SELECT' ({0.1}? 'DISTINCT')? operand from ({0.5}? where)? ;
value_query : 'SELECT' aggregate from ({0.5}? where)? ;
whole_rows : 'SELECT' '*' 'FROM' table alias ({0.5}? where)? ;
derived_rows : '(' whole_rows ({0.2}? limit)? ')' ;

result : ({3}? operand | expr) ({0.2}? 'AS'? new_name)? ;
where : 'WHERE' expr ;
order_by : 'ORDER' 'BY' column direction? ({0.3}? ',' column direction?)* ;
limit : 'LIMIT' count ({0.4}? ('OFFSET' | ',') count)? ;
locking
  : 'FOR' ('UPDATE' | 'SHARE') ({0.2}? 'OF' first_alias)?
    ({0.4}? ('NOWAIT' | 'SKIP' 'LOCKED'))?
  | {0.4}? 'LOCK' 'IN' 'SHARE' 'MODE' ;

from
  : 'FROM' source ({0.35}? first_join ({0.35}? join)*)?
    ({0.1}? ',' 'LATERAL'? derived_rows alias)? ;
source
  : {8}? table alias ({0.1}? index_hint)? | {3}? readable alias
  | {0.5}? partitioned_table alias | derived_rows alias ;
index_hint
  : ('USE' | 'IGNORE' | 'FORCE') index_word
    ({0.3}? 'FOR' ('JOIN' | 'ORDER' 'BY' | 'GROUP' 'BY'))? '(' ('PRIMARY' | table_index) ')' ;
partitioned_table : hashed_table 'PARTITION' '(' partition ')' ;
join
  : {3}? (('INNER' | 'CROSS')? 'JOIN' | {0.3}? 'STRAIGHT_JOIN') source ({0.8}? join_condition)?
  | {3}? ('LEFT' | 'RIGHT') ({0.3}? 'OUTER')? 'JOIN' source join_condition
  ;
join_condition : 'ON' expr ;
// After another join, the columns that it names would be ambiguous.
first_join
  : {5}? join
  | ('INNER' | ('LEFT' | 'RIGHT') 'OUTER'?)? 'JOIN' source 'USING' '(' shared_column ')'
  | {0.5}? 'NATURAL' ('INNER' | ('LEFT' | 'RIGHT') 'OUTER'?)? 'JOIN' source
  ;

aggregate
  : 'COUNT' '(' '*' ')'
  | {5}? ('COUNT' | 'SUM' | 'AVG' | 'MIN' | 'MAX') '(' ({0.2}? 'DISTINCT')? operand ')'
  | ('BIT_AND' | 'BIT_OR' | 'BIT_XOR' | 'STD' | 'STDDEV_SAMP' | 'VARIANCE' | 'VAR_SAMP')
    '(' column ')'
  | 'GROUP_CONCAT' '(' ({0.2}? 'DISTINCT')? column order_by? ({0.3}? 'SEPARATOR' text)? ')'
  ;
window_call
  : ('ROW_NUMBER' | 'RANK' | 'DENSE_RANK' | 'PERCENT_RANK' | 'CUME_DIST') '(' ')'
  | ('LEAD' | 'LAG' | 'FIRST_VALUE' | 'LAST_VALUE') '(' column ')' ({0.2}? 'RESPECT' 'NULLS')?
  | {0.3}? 'NTH_VALUE' '(' column ',' count ')' ({0.3}? 'FROM' 'FIRST')?
  | {0.3}? 'NTILE' '(' count ')'
  | ('COUNT' | 'SUM' | 'AVG' | 'MIN' | 'MAX') '(' column ')'
  ;
window : '(' ('PARTITION' 'BY' column)? ({0.7}? order_by ({0.4}? frame)?)? ')' ;
frame
  : {3}? 'ROWS' (frame_start | 'BETWEEN' frame_start 'AND' frame_end)
  | 'RANGE' 'BETWEEN' 'UNBOUNDED' 'PRECEDING' 'AND' 'CURRENT' 'ROW' ;
frame_start : ('UNBOUNDED' | count) 'PRECEDING' | 'CURRENT' 'ROW' ;
frame_end : ('UNBOUNDED' | count) 'FOLLOWING' | 'CURRENT' 'ROW' ;

// Expressions, in MySQL's layers ----------------------------------------------

expr : test ({0.25}? ({4}? 'AND' | {3}? 'OR' | 'XOR' | {0.3}? '&&' | {0.3}? '||') test)* ;
test
  : ({0.1}? 'NOT')? predicate
    ({0.06}? 'IS' 'NOT'? ('TRUE' | 'FALSE' | 'UNKNOWN'))? ;
predicate
  : {10}? operand comparison operand
  | {2}? operand 'IS' 'NOT'? 'NULL'
  | {2}? operand ({0.3}? 'NOT')? 'IN' '(' ({3}? literal (',' literal)* | column_query) ')'
  | {1.5}? operand ({0.3}? 'NOT')? 'BETWEEN' operand 'AND' operand
  | column ({0.3}? 'NOT')? 'LIKE' pattern ({0.2}? 'ESCAPE' escape)?
  | {0.4}? column ({0.3}? 'NOT')? ('REGEXP' | 'RLIKE') text
  | {0.2}? column 'SOUNDS' 'LIKE' text
  | {0.2}? literal 'MEMBER' 'OF' '(' json_text ')'
  | {0.4}? operand ('=' | '<>' | '<' | '>=') ('ANY' | 'SOME' | 'ALL') '(' column_query ')'
  | {0.3}? 'ROW'? '(' operand ',' operand ')' comparison '(' operand ',' operand ')'
  | {0.6}? 'EXISTS' '(' column_query ')'
  | {0.5}? '(' expr ')'
  ;
comparison : {4}? '=' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>' ;
operand : term ({0.15}? arithmetic term)* ;
arithmetic
  : {3}? '+' | {3}? '-' | {2}? '*' | '/' | 'DIV' | '%' | 'MOD'
  | ('&' | '|' | '^' | '<<' | '>>') ;
term
  : {16}? column | {8}? literal | {3}? function_call | {0.7}? conversion | {0.5}? case
  | {0.7}? ('-' | '+' | '~' | '!' | 'BINARY') term
  | {0.3}? '(' value_query ')' | {0.3}? '(' operand ')'
  | {0.3}? document ('->' | '->>') json_path
  ;
literal
  : {6}? count | {2}? decimal_number | {4}? string | 'NULL' | {0.5}? ('TRUE' | 'FALSE')
  | {0.4}? bits | {0.4}? 'DATE' date_text ;
case
  : 'CASE' ('WHEN' test 'THEN' term | operand 'WHEN' literal 'THEN' term)
    ('ELSE' term)? 'END' ;
conversion
  : {3}? 'CAST' '(' operand 'AS' cast_type ')'
  | 'CONVERT' '(' operand ',' cast_type ')'
  | 'CONVERT' '(' operand 'USING' charset ')' ({0.3}? 'COLLATE' collation)?
  ;
cast_type
  : ('SIGNED' | 'UNSIGNED') 'INTEGER'? | ('CHAR' | 'NCHAR' | 'BINARY') ('(' length ')')?
  | 'DECIMAL' ('(' precision ',' scale ')')? | ('DOUBLE' | 'FLOAT' | 'REAL')
  | 'DATE' | ('DATETIME' | 'TIME') ('(' fraction ')')? | {0.3}? 'YEAR' ;
function_call
  : {4}? ('ABS' | 'CEILING' | 'FLOOR' | 'ROUND' | 'SIGN' | 'LENGTH' | 'CHAR_LENGTH'
    | 'LOWER' | 'UPPER' | 'REVERSE' | 'HEX' | 'ASCII' | 'ISNULL') '(' operand ')'
  | {3}? ('CONCAT' | 'COALESCE' | 'IFNULL' | 'NULLIF' | 'GREATEST' | 'LEAST' | 'MOD'
    | 'STRCMP' | 'JSON_ARRAY') '(' operand ',' operand ')'
  | ('LEFT' | 'RIGHT' | 'REPEAT' | 'TRUNCATE') '(' operand ',' count ')'
  | 'IF' '(' test ',' term ',' term ')'
  | {0.5}? 'REPLACE' '(' operand ',' text ',' text ')'
  | {0.5}? 'SUBSTRING' '(' operand (',' count | 'FROM' count ('FOR' count)?) ')'
  | {0.5}? 'TRIM' '(' (('LEADING' | 'TRAILING' | 'BOTH') text 'FROM')? operand ')'
  | {0.3}? 'POSITION' '(' text 'IN' column ')'
  | {0.5}? ('DATE_ADD' | 'DATE_SUB') '(' moment ',' 'INTERVAL' count time_unit ')'
  | {0.5}? 'EXTRACT' '(' time_unit 'FROM' moment ')'
  | {0.3}? 'TIMESTAMPDIFF' '(' time_unit ',' moment ',' date_text ')'
  ;
time_unit
  : 'MICROSECOND' | 'SECOND' | 'MINUTE' | 'HOUR' | 'DAY' | 'WEEK' | 'MONTH'
  | 'QUARTER' | 'YEAR' ;

// Holes -----------------------------------------------------------------------

// Names that the statement brings into being.
new_table options { hole = true; } : ID ;
new_view options { hole = true; } : ID ;
new_name options { hole = true; } : ID ;
new_cte options { hole = true; } : ID ;
new_column options { hole = true; } : ID ;
keyed_column options { hole = true; } : ID ;
alias options { hole = true; } : 'AS' ID ;

// What the set-up makes for this statement alone.
spare_table options { hole = true; } : ID ;
spare_temporary_table options { hole = true; } : ID ;
spare_view options { hole = true; } : ID ;
old_table options { hole = true; } : ID ;
old_column options { hole = true; } : ID ;
old_index options { hole = true; } : ID ;
old_foreign_key options { hole = true; } : ID ;
old_check options { hole = true; } : ID ;
partition options { hole = true; } : ID ;
top_partition options { hole = true; } : ID ;

// Of the table being defined. If it has no such column, one is added.
own_table options { hole = true; } : ID ;
own_column options { hole = true; } : ID ;
key_column options { hole = true; } : ID ;
prefixed_column options { hole = true; } : ID ;
integer_column options { hole = true; } : ID ;
text_column options { hole = true; } : ID ;
json_column options { hole = true; } : ID ;
geometry_column options { hole = true; } : ID ;
child_column options { hole = true; } : ID ;
parent_column options { hole = true; } : ID ;

// Of the tables that queries and writes share.
table options { hole = true; } : ID ;
hashed_table options { hole = true; } : ID ;
all_partitions options { hole = true; } : ID ',' ID ;
readable options { hole = true; } : ID ;
table_index options { hole = true; } : ID ;
first_alias options { hole = true; } : ID ;
column options { hole = true; } : ID ;
moment options { hole = true; } : ID ;
document options { hole = true; } : ID ;
string options { hole = true; } : STRING ;
shared_column options { hole = true; } : ID ;
target options { hole = true; } : ID ;
window_name options { hole = true; } : ID ;
series options { hole = true; } : ID ;
step options { hole = true; } : ID ;

// What no server has, so that dropping it harms none.
absent_name options { hole = true; } : ID ;
absent_account options { hole = true; } : ID ;
absent_number options { hole = true; } : NUMBER ;
absent_directory options { hole = true; } : STRING ;

// What must suit the type in hand.
value options { hole = true; } : NUMBER | STRING ;
default_value options { hole = true; } : NUMBER | STRING ;
member options { hole = true; } : STRING ;
length options { hole = true; } : NUMBER ;
bit_length options { hole = true; } : NUMBER ;
precision options { hole = true; } : NUMBER ;
scale options { hole = true; } : NUMBER ;
fraction options { hole = true; } : NUMBER ;
same_fraction options { hole = true; } : NUMBER ;
prefix_length options { hole = true; } : NUMBER ;
charset options { hole = true; } : ID ;
collation options { hole = true; } : ID ;
bound options { hole = true; } : NUMBER ;

// Constants.
count options { hole = true; } : NUMBER ;
flag options { hole = true; } : NUMBER ;
decimal_number options { hole = true; } : NUMBER ;
bits options { hole = true; } : NUMBER ;
display_width options { hole = true; } : NUMBER ;
float_bits options { hole = true; } : NUMBER ;
srid options { hole = true; } : NUMBER ;
block_size options { hole = true; } : NUMBER ;
extent_size options { hole = true; } : NUMBER ;
one_or_two options { hole = true; } : NUMBER ;
partition_count options { hole = true; } : NUMBER ;
text options { hole = true; } : STRING ;
pattern options { hole = true; } : STRING ;
escape options { hole = true; } : STRING ;
date_text options { hole = true; } : STRING ;
json_text options { hole = true; } : STRING ;
json_path options { hole = true; } : STRING ;
compression options { hole = true; } : STRING ;
no_text options { hole = true; } : STRING ;

// Tokens ----------------------------------------------------------------------

ID : [A-Z_] [A-Z0-9_]* ;
NUMBER : [0-9]+ ;
STRING : '\'' [A-Z0-9 ]* '\'' ;
SPACE : [ \t\r\n]+ -> skip ;

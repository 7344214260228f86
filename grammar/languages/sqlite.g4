// SQLite's language, for generating and for parsing.
//
// A rule named `likely_…` derives nothing new: it is a shape of the general
// rule before it that makes the planner act. The parser takes the general
// rule, and the weights send most walks down the likely one.
//
// harness/sql/tree/kinds.h lists the rules that the reifier knows. It copies
// any other rule's tokens as they are, and fills any other hole from the entries of
// dictionaries/sql.dict that bear the hole's name.
grammar sqlite;

options { caseInsensitive = true; frame = statement; script = script; }

// Tiny tables, then many queries, so that building the database costs little.
script
  : ({0.04}? likely_encoding)? ({0.12}? likely_pragma)?
    create_table ({0.75}? create_table)? ({0.3}? create_table)?
    ({0.06}? create_virtual_table)?
    ({0.4}? create_index)* ({0.1}? create_trigger)*
    likely_insert likely_insert ({0.55}? likely_insert)*
    ({0.45}? create_index)* ({0.45}? create_view)*
    ({0.22}? insert)* ({0.3}? likely_upsert)* ({0.2}? update)* ({0.1}? delete)* ({0.12}? upkeep)*
    ({0.15}? ({0.6}? create_trigger)*
      ({0.92}? ({3}? insert | {2}? likely_upsert | {4}? update | delete | {1.5}? upkeep))+)?
    ({0.15}? analyze)? ({0.3}? likely_statistics)*
    questions
  ;
// The queries stay compiled, and are checked again after each refill.
questions
  : select select select select select select select select
    select select select select select select select select
    select select select select select select select select
    ({0.9}? select)*
    likely_refill likely_refill likely_refill likely_refill
    likely_refill likely_refill likely_refill likely_refill
  ;

statement
  : {60}? select
  | {3}? insert
  | {3}? update
  | {1}? delete
  | {3}? create_table
  | {3}? create_index
  | {2}? create_view
  | {1}? create_trigger
  | {0.3}? create_virtual_table
  | {0.5}? analyze
  | {2}? upkeep
  | {0}? pragma
  | {0}? attach
  | {0}? explain
  | {4}? likely_insert
  | {1}? likely_upsert
  | {0.5}? likely_pragma
  | {0.1}? likely_encoding
  | {0.5}? likely_statistics
  | {3}? likely_refill
  ;

upkeep
  : {4}? alter_table
  | {1}? drop
  | {2}? begin
  | {1}? commit
  | {1}? rollback
  | {2}? savepoint
  | {1}? release
  | {1}? reindex
  | {1}? vacuum
  | {1}? create_table_as
  ;

// Queries ---------------------------------------------------------------------

select
  : ({0.05}? with)? core ({0.09}? compound_operator core)*
    ({0.12}? order_by)? ({0.06}? limit)?
  ;
compound_operator
  : {5}? 'UNION' 'ALL' | {2}? 'UNION' | 'INTERSECT' | 'EXCEPT' ;
core
  : {0.6}? select_core
  | {0.3}? values
  | {12}? likely_plain_core
  | {2.5}? likely_join_core
  | {2.6}? likely_grouped_core
  | {1.1}? likely_window_core
  ;
select_core
  : 'SELECT' ({0.1}? (distinct | 'ALL'))? results ({0.3}? from)? ({0.3}? where)?
    ({0.05}? group_by)? ({0.05}? having)? ({0.05}? window_clause)?
  ;
likely_plain_core
  : 'SELECT' ({0.13}? distinct)? results from ({0.75}? where)? ;
// Many joins give rows only if each asks little.
likely_join_core
  : 'SELECT' ({0.06}? distinct)? results likely_join_from ({0.45}? likely_where)? ;
likely_join_from : 'FROM' likely_joins ;
likely_joins : source likely_join likely_join ({0.2}? likely_join)? ;
likely_join : join_operator source ({0.8}? ({7}? likely_on | using))? ;
likely_on : 'ON' ({4}? likely_simple | likely_truth) ;
likely_where : 'WHERE' likely_simple ;
likely_grouped_core
  : 'SELECT' ({0.07}? distinct)? likely_grouped_results from ({0.45}? where)?
    ({0.6}? group_by ({0.35}? having)?)?
  ;
likely_window_core
  : 'SELECT' ({0.07}? distinct)? likely_window_results from ({0.35}? where)?
    ({0.1}? group_by)? ({0.1}? window_clause)?
  ;
// A subquery with joins and filters of its own is slow, and mostly empty.
likely_inner_select
  : likely_inner_core ({0.1}? compound_operator likely_inner_core)*
    ({0.08}? order_by)? ({0.08}? limit)? ;
likely_inner_core
  : 'SELECT' ({0.14}? distinct)? results likely_from ({0.45}? where)? ;
likely_constant_select : likely_constant_core ({0.3}? compound_operator likely_constant_core)* ;
likely_constant_core : 'SELECT' results ;
likely_from : 'FROM' likely_sources ;
likely_sources : source ;
distinct : 'DISTINCT' ;

results : result ({0.4}? ',' result)* ;
likely_grouped_results
  : ({0.45}? result ',')* likely_aggregate_result
    ({0.2}? ',' likely_aggregate_result)* ;
likely_window_results
  : ({0.5}? result ',')* likely_window_result
    ({0.2}? ',' likely_window_result)* ;
result : {2}? star | {7}? result_column ;
star : ({0.15}? qualifier '.')? '*' ;
result_column : ({14}? operand | likely_test) ({0}? alias)? ;
likely_aggregate_result : likely_aggregate ;
likely_window_result : likely_window_call ;
alias : 'AS' new_name | bare_name ;

values : 'VALUES' rows ;
rows : row ({0.5}? ',' row)* ;
where : 'WHERE' condition ;
group_by : 'GROUP' 'BY' operands ;
having : 'HAVING' condition ;
order_by : 'ORDER' 'BY' terms ;
terms : term ({0.3}? ',' term)* ;
term : ({3}? operand | likely_key) ({0.35}? direction)? ({0.12}? nulls_order)? ;
direction : 'ASC' | {4}? 'DESC' ;
nulls_order : 'NULLS' ('FIRST' | 'LAST') ;
limit : 'LIMIT' count ({0.3}? ({6}? 'OFFSET' | ',') count)? ;
count : {0}? expr | likely_count ;

with : 'WITH' ({0.1}? 'RECURSIVE')? ctes ;
ctes : any_cte ({0.2}? ',' any_cte)* ;
any_cte : {4}? cte | likely_recursive_cte ;
cte : new_name ({0}? columns)? 'AS' ({0.35}? materialized)? subquery ;
materialized : ({0.4}? 'NOT')? 'MATERIALIZED' ;
likely_recursive_cte : new_name 'AS' likely_recursion ;
likely_recursion : '(' likely_recursive_select ')' ;
likely_recursive_select
  : likely_plain_core likely_union likely_plain_core ({0.1}? order_by)? ;
likely_union : 'UNION' ({0.6}? 'ALL')? ;

// Sources and joins -----------------------------------------------------------

from : 'FROM' sources ;
sources : source ({0.5}? join ({0.27}? join)*)? ;
source
  : {40}? table_source
  | {9}? subquery_source
  | {0.8}? nested_source
  | {0.4}? function_source
  ;
table_source
  : ({0}? schema)? table_name ({0}? alias)? ({0.02}? indexed_by)? ;
subquery_source : subquery ({0}? alias)? ;
nested_source : '(' sources ')' ({0}? alias)? ;
function_source
  : ({0}? schema)? table_function '(' ({0.99}? operands)? ')' ({0}? alias)? ;
indexed_by : {2}? 'INDEXED' 'BY' index_name | 'NOT' 'INDEXED' ;
join : {1}? join_operator source ({0.2}? constraint)?
     | {5}? join_operator source constraint ;
join_operator
  : {2}? ','
  | {10}? ({0.06}? 'NATURAL')? ({0.8}? join_type)? ({0}? join_word)* 'JOIN' ;
join_type
  : {8}? 'LEFT' ({0.05}? 'OUTER')? | {7}? right_join | {0.3}? 'INNER' | 'CROSS' ;
right_join : ({4}? 'RIGHT' | {3}? 'FULL') ({0.05}? 'OUTER')? ;
constraint : {8}? on | using ;
on : 'ON' ({7}? condition | {1.3}? likely_truth) ;
using : 'USING' columns ;
columns : '(' column_names ')' ;
column_names : column_name ({0.25}? ',' column_name)* ;

// Expressions, tightest binding first -----------------------------------------

expr
  : {14}? value                                                 # AnyValue
  | {2}? cast                                                   # AnyCast
  | {1.2}? case                                                 # AnyCase
  | {0.3}? exists                                               # AnyExists
  | {0}? raise                                                  # AnyRaise
  | {5}? call                                                   # AnyCall
  | {34}? column                                                # AnyColumn
  | {1.4}? subquery                                             # AnySubquery
  | {0.1}? row                                                  # AnyRow
  | {0}? parameter                                              # AnyParameter
  | {2}? ({2}? '-' | {3}? '+' | '~') expr                       # Unary
  | {2}? expr 'COLLATE' collation                               # Collate
  | {1}? expr ({3}? '||' | json_arrow) expr                     # Concatenation
  | {1}? expr ('*' | '/' | '%') expr                            # Product
  | {1.6}? expr ('+' | '-') expr                                # Sum
  | {0.4}? expr ('&' | '|' | '<<' | '>>') expr                  # Bitwise
  | {1}? expr ordering_operator expr                            # Ordering
  | {1}? expr equality_operator expr                            # Equality
  | <level=same> {0.6}? expr null_operator                      # NullTest
  | <level=same> {0.8}? expr is_operator expr                   # Is
  | <level=same> {0.3}? expr ({0.3}? 'NOT')? 'BETWEEN' expr 'AND' expr # Between
  | <level=same> {0.6}? expr ({0.3}? 'NOT')? 'IN' set           # In
  | <level=same> {0}? expr 'NOT'? like_operator expr 'ESCAPE' expr # LikeEscape
  | <level=same> {0.3}? expr ({0.3}? 'NOT')? like_operator expr # Like
  | {0.6}? 'NOT' expr                                           # Not
  | {0.5}? expr 'AND' expr                                      # And
  | {0.5}? expr 'OR' expr                                       # Or
  ;
json_arrow : '->' | '->>' ;
ordering_operator : '<' | '<=' | '>' | '>=' ;
equality_operator : {12}? '=' | {0.3}? '==' | {2}? '<>' | {0.3}? '!=' ;
null_operator : {6}? 'ISNULL' | {3}? 'NOTNULL' | 'NOT' 'NULL' ;
is_operator : 'IS' ({0.3}? 'NOT')? ({0.06}? distinct_from)? ;
distinct_from : 'DISTINCT' 'FROM' ;
like_operator : {3}? 'LIKE' | {2}? 'GLOB' | {0}? 'REGEXP' | {0}? 'MATCH' ;
set : {6}? subquery | {5}? in_list | {0.5}? in_table ;
in_list : '(' ({0.92}? likely_values)? ')' ;
in_table : ({0}? schema)? table_name ({0}? in_list)? ;

operand : {22}? expr | {26}? column | {3}? value | {3}? likely_echo | {2}? likely_test ;
operands : operand ({0.35}? ',' operand)* ;
comparand : {4}? operand | {3}? value ;
likely_values : item ({0.58}? ',' item)* ;
item : {1}? expr | {5}? value ;

condition
  : {4}? expr
  | {20}? likely_test
  | {4.5}? likely_and
  | {2.6}? likely_or
  | {0.8}? likely_not
  | {4}? likely_echo
  | {2.5}? likely_both
  | {2.5}? likely_either
  | {4}? likely_prefix
  | {0.8}? likely_pin
  ;
likely_simple
  : {4}? column | {3}? likely_link | {2}? likely_missing | {3}? likely_echo
  | {1.5}? likely_second | {3}? likely_test ;
likely_link : {3}? likely_equal_link | likely_ordered_link ;
likely_equal_link : column equality_operator column ;
likely_ordered_link : column ordering_operator column ;
likely_missing : column null_operator ;
// Planners merge, reorder and drop tests that have something in common.
likely_both : likely_first 'AND' likely_second ;
likely_either : likely_first_case 'OR' likely_second_case ;
likely_first_case : {2}? likely_first | likely_first_and ;
likely_first_and : likely_first 'AND' likely_simple ;
likely_second_case : {2}? likely_second | likely_second_and ;
likely_second_and : likely_second 'AND' likely_simple ;
likely_first : {3}? likely_test | likely_link | {2}? likely_key_test ;
likely_second : {2}? likely_again | {3}? likely_follow_up ;
likely_follow_up : likely_first ;
// A search of an index tests its first terms.
likely_prefix : likely_key_test 'AND' ({3}? likely_key_test | likely_prefix | likely_simple) ;
likely_key_test
  : {4}? likely_key_equality | {3}? likely_key_in | {2}? likely_key_ordering | likely_key_is ;
likely_key_equality : likely_key '=' likely_sought ;
likely_key_in : likely_key 'IN' set ;
likely_key_ordering : likely_key ordering_operator likely_sought ;
likely_key_is : likely_key 'IS' ({2}? likely_sought | likely_truth) ;
likely_sought : {3}? value | {2}? comparand ;
likely_test
  : {11}? likely_equality
  | {5}? likely_ordering
  | {3}? likely_is
  | {2.5}? likely_null_test
  | {1.5}? likely_truth_test
  | {1.6}? likely_between
  | {5}? likely_in
  | {1.4}? likely_like
  | {2.2}? exists
  | {2.8}? likely_row_test
  | {0.2}? likely_match
  ;
likely_and : condition 'AND' condition ;
likely_or : condition 'OR' condition ;
likely_not : 'NOT' condition ;
likely_equality : operand equality_operator comparand ;
likely_ordering : {4}? operand ordering_operator comparand
                | value ordering_operator operand ;
likely_is : operand is_operator comparand ;
likely_null_test : operand null_operator ;
likely_truth_test : (operand | likely_test) is_operator likely_truth ;
likely_between : operand ({0.2}? 'NOT')? 'BETWEEN' comparand 'AND' comparand ;
likely_in : operand ({0.22}? 'NOT')? 'IN' set ;
likely_like
  : operand ({0.15}? 'NOT')? like_operator ({5}? likely_pattern | operand)
    ({0.1}? 'ESCAPE' likely_escape)? ;
likely_match : column 'MATCH' likely_search ;
likely_row_test
  : {2}? likely_row_equality | {2}? likely_row_ordering | likely_row_is
  | {5}? likely_row_in | {0.4}? likely_row_between ;
likely_row_equality : likely_row equality_operator vector ;
likely_row_ordering : likely_row ordering_operator vector ;
likely_row_is : likely_row is_operator vector ;
likely_row_in : likely_row ({0.2}? 'NOT')? 'IN' ({3}? subquery | likely_row_set) ;
likely_row_between : likely_row 'BETWEEN' vector 'AND' vector ;
likely_row_set : '(' likely_row_select ')' ;
likely_row_select : values ;
vector : {4}? row | subquery ;
likely_row : '(' likely_pair ')' ;
likely_pair
  : {2}? likely_key ',' likely_key | column ',' column
  | {3}? operand ',' operand ({0.15}? ',' operand)? ;

row : '(' row_items ')' ;
row_items : comparand ({0.5}? ',' comparand)* ;
subquery : '(' ({4}? select | {4}? likely_inner_select | {1.4}? likely_constant_select) ')' ;
exists : ({0.25}? 'NOT')? 'EXISTS' subquery ;
cast : 'CAST' '(' operand 'AS' ({0.99}? type_name)? ')' ;
case
  : 'CASE' ({0.3}? operand)? when ({0.2}? when)* ({0.6}? 'ELSE' comparand)? 'END' ;
when : 'WHEN' ({2}? operand | likely_test) 'THEN' comparand ;
raise
  : 'RAISE' '(' ('IGNORE' | ('ROLLBACK' | 'ABORT' | 'FAIL') ',' expr) ')' ;
column : ({0}? schema? qualifier '.')? column_name ;
value : {5}? literal | {6}? likely_stored | {1.5}? likely_odd ;

call
  : function_name '(' ({0}? (distinct | 'ALL'))? ({0}? '*' | arguments)
    ({0}? call_order)? ')' ({0}? filter)? ({0}? over)? ;
arguments : ({0.99}? operand ({0.55}? ',' comparand)*)? ;
likely_aggregate
  : likely_aggregate_name '(' ({0.15}? distinct)? likely_argument
    ({0.08}? call_order)? ')' ({0.1}? aggregate_filter)? ;
likely_window_call
  : likely_window_name '(' likely_argument ')' ({0.1}? filter)? over ;
likely_argument : operand ;
call_order : order_by ;
aggregate_filter : filter ;
filter : 'FILTER' '(' where ')' ;
over : 'OVER' ({9}? window | window_name) ;
window_clause : 'WINDOW' named_windows ;
named_windows : named_window ({0.1}? ',' named_window)* ;
named_window : new_name 'AS' window ;
window
  : '(' ({0}? window_name)? ({0.45}? partition_by)? ({0.7}? order_by)?
    ({0.45}? frame)? ')' ;
partition_by : 'PARTITION' 'BY' operands ;
frame
  : ({2}? 'ROWS' | {2}? 'RANGE' | groups)
    (bound | {6}? 'BETWEEN' bound 'AND' bound) ({0.2}? exclude)? ;
groups : 'GROUPS' ;
bound
  : {2}? 'UNBOUNDED' ('PRECEDING' | 'FOLLOWING')
  | {2}? 'CURRENT' 'ROW'
  | {4}? count ('PRECEDING' | 'FOLLOWING')
  ;
exclude : 'EXCLUDE' ('NO' 'OTHERS' | 'CURRENT' 'ROW' | 'GROUP' | 'TIES') ;

// Writes ----------------------------------------------------------------------

insert
  : ({0.03}? with)? insert_verb 'INTO' target ({0.3}? columns)?
    ({2}? select | {5}? likely_rows_select | {0.3}? default_values)
    ({0.45}? upsert ({0.2}? later_upsert)*)? ({0.1}? returning)?
  ;
likely_insert : insert_verb 'INTO' target likely_rows_select ;
likely_upsert
  : insert_verb 'INTO' target likely_one_row_select ({0.8}? upsert ({0.2}? later_upsert)*)? ;
likely_one_row_select : likely_one_row_core ;
likely_one_row_core : 'VALUES' likely_one_row ;
likely_one_row : likely_value_row ;
likely_refill : likely_fill ';' likely_fill ';' likely_fill ;
likely_fill
  : {8}? likely_wipe ';' likely_insert ({0.12}? ';' (insert | update))?
  | likely_wipe
  | {0.5}? likely_insert
  ;
likely_wipe : 'DELETE' 'FROM' target ;
likely_rows_select : likely_rows_core ;
likely_rows_core : 'VALUES' likely_rows ;
likely_rows : likely_value_row ({0.68}? ',' likely_value_row)* ;
likely_value_row : '(' likely_row_values ')' ;
likely_row_values : cell ',' cell ',' cell ;
cell
  : {3}? literal | {3}? likely_stored | {2.5}? likely_number | {2}? likely_letter
  | {1.6}? likely_odd | {0.1}? expr ;
insert_verb : {9}? 'INSERT' ({0.25}? 'OR' resolution)? | 'REPLACE' ;
resolution
  : {10}? 'IGNORE' | {10}? 'REPLACE' | 'ABORT' | 'FAIL' | {0.3}? 'ROLLBACK' ;
default_values : 'DEFAULT' 'VALUES' ;
target : ({0}? schema)? table_name ({0}? alias)? ({0}? indexed_by)? ;
upsert
  : 'ON' 'CONFLICT' ({0.85}? conflict_target)? 'DO'
    ('NOTHING' | {5}? 'UPDATE' 'SET' assignments ({0.25}? where)?) ;
later_upsert : upsert ;
conflict_target : '(' terms ')' ({0}? where)? ;
returning : 'RETURNING' results ;

update
  : ({0.03}? with)? update_verb target 'SET' assignments ({0.12}? update_from)?
    ({0.7}? where)? ({0.1}? returning)? ({0}? order_by)? ({0}? limit)? ;
update_verb : 'UPDATE' ({0.25}? 'OR' resolution)? ;
update_from : from ;
assignments : assignment ({0.25}? ',' assignment)* ;
assignment : {8}? column_name ('=' | {0}? '==') comparand | columns '=' ({0}? expr | vector) ;

delete
  : ({0.03}? with)? 'DELETE' 'FROM' target ({0.93}? where)? ({0.1}? returning)?
    ({0}? order_by)? ({0}? limit)? ;

// Schema ----------------------------------------------------------------------

create_table
  : 'CREATE' ({0.01}? temporary)? 'TABLE' declared '(' definitions ')'
    ({0.2}? table_options)? ;
create_table_as : 'CREATE' ({0.1}? temporary)? 'TABLE' declared 'AS' select ;
temporary : 'TEMP' | 'TEMPORARY' ;
declared : ({0.02}? 'IF' 'NOT' 'EXISTS')? ({0}? schema)? new_name ;
definitions
  : column_definition ({0.85}? ',' column_definition ({0.4}? ',' column_definition)*)?
    ({0.2}? ',' table_constraint ({0}? table_constraint)*)* ;
table_options : table_option ({0.1}? later_option)* ;
later_option : ',' table_option ;
table_option : {4}? without_rowid | strict ;
without_rowid : 'WITHOUT' 'ROWID' ;
strict : 'STRICT' ;
column_definition
  : new_name ({0.72}? type_name)? ({0.42}? column_constraint)* ;
column_constraint
  : {5}? column_collation
  | {4}? primary_key
  | {4}? unique
  | {2.5}? not_null
  | {0.1}? 'NULL' ({0}? on_conflict)?
  | {0.5}? check
  | {1}? default
  | {2.6}? generated
  | {0.6}? references
  | {0.1}? constraint_name
  | {0}? deferrable
  ;
table_constraint
  : {3}? table_primary_key
  | {4}? table_unique
  | {0.5}? check ({0}? on_conflict)?
  | {0.6}? foreign_key
  | {0}? constraint_name table_constraint?
  ;
constraint_name : 'CONSTRAINT' new_name ;
column_collation : 'COLLATE' collation ;
primary_key
  : 'PRIMARY' 'KEY' ({0.2}? direction)? ({0.1}? on_conflict)? ({0.05}? autoincrement)? ;
autoincrement : 'AUTOINCREMENT' ;
unique : 'UNIQUE' ({0.1}? on_conflict)? ;
not_null : 'NOT' 'NULL' ({0.1}? on_conflict)? ;
on_conflict : 'ON' 'CONFLICT' resolution ;
check : 'CHECK' '(' condition ')' ;
default
  : 'DEFAULT' ({6}? ({0}? ('+' | '-'))? literal | '(' expr ')' | {0}? name) ;
generated
  : ({0.1}? 'GENERATED' 'ALWAYS')? 'AS' '(' operand ')'
    ({0.35}? ({4}? 'STORED' | 'VIRTUAL'))? ;
table_primary_key
  : 'PRIMARY' 'KEY' '(' key_terms ({0}? autoincrement)? ')' ({0.1}? on_conflict)? ;
table_unique : 'UNIQUE' '(' key_terms ')' ({0.1}? on_conflict)? ;
key_terms : key_term ({0.5}? ',' key_term)* ;
key_term : ({0}? expr | {5}? column | likely_collated) ({0.25}? direction)? ;
likely_collated : column 'COLLATE' collation ;
foreign_key : 'FOREIGN' 'KEY' columns references ;
references
  : 'REFERENCES' table_name ({0.8}? columns)?
    ({0.55}? ('ON' ('DELETE' | 'UPDATE' | {0}? 'INSERT') action | {0}? 'MATCH' name))*
    ({0.2}? deferrable)? ;
action
  : {3}? 'CASCADE' | {2}? 'SET' 'NULL' | 'SET' 'DEFAULT' | 'RESTRICT' | 'NO' 'ACTION' ;
deferrable
  : ({0.2}? 'NOT')? 'DEFERRABLE' ('INITIALLY' ('DEFERRED' | 'IMMEDIATE'))? ;

create_index
  : 'CREATE' ({0.16}? unique_index)? 'INDEX' declared 'ON' table_name
    '(' index_terms ')' ({0.3}? where)? ;
unique_index : 'UNIQUE' ;
index_terms : index_term ({0.52}? ',' index_term)* ;
index_term
  : ({3}? operand | {4}? column | likely_collated | {1.3}? likely_computed)
    ({0.25}? direction)? ;
likely_computed : {2}? cast | {3}? call | likely_test ;

create_view
  : 'CREATE' ({0.01}? temporary)? 'VIEW' declared ({0}? columns)? 'AS'
    ({3}? select | {2}? likely_inner_select) ;

create_trigger
  : 'CREATE' ({0}? temporary)? 'TRIGGER' declared ({0.9}? timing)? event
    'ON' ({0}? schema)? table_name ({0.2}? 'FOR' 'EACH' 'ROW')?
    ({0.25}? trigger_condition)? 'BEGIN' step ';' ({0.25}? step ';')* 'END' ;
timing : {2}? 'BEFORE' | {5}? 'AFTER' | 'INSTEAD' 'OF' ;
event : {2}? 'INSERT' | 'DELETE' | {2}? 'UPDATE' ({0.25}? 'OF' column_names)? ;
trigger_condition : 'WHEN' condition ;
step : {4}? insert | {3}? update | {2}? delete | {0.5}? select | {0.5}? likely_raise ;
likely_raise : 'SELECT' 'RAISE' '(' 'IGNORE' ')' ;

create_virtual_table
  : 'CREATE' 'VIRTUAL' 'TABLE' declared 'USING' module ;

alter_table
  : 'ALTER' 'TABLE' target
    ( {2}? rename_table | {2}? rename_column | {4}? add_column | drop_column
    | alter_column | add_check | {0}? drop_constraint ) ;
rename_table : 'RENAME' 'TO' new_name ;
rename_column : 'RENAME' 'COLUMN'? column_name 'TO' new_name ;
add_column : 'ADD' 'COLUMN'? column_definition ;
drop_column : 'DROP' 'COLUMN'? column_name ;
alter_column
  : 'ALTER' 'COLUMN'? column_name ('SET' not_null | 'DROP' 'NOT' 'NULL') ;
add_check : 'ADD' constraint_name? check ({0}? on_conflict)? ;
drop_constraint : 'DROP' 'CONSTRAINT' name ;

drop
  : 'DROP' ('TABLE' | 'VIEW' | {3}? 'INDEX' | 'TRIGGER') ({0.2}? 'IF' 'EXISTS')?
    ({0}? schema)? object_name ;

// Everything else -------------------------------------------------------------

begin
  : 'BEGIN' ('DEFERRED' | 'IMMEDIATE' | 'EXCLUSIVE')? ({0.2}? transaction)? ;
commit : ('COMMIT' | 'END') ({0.2}? transaction)? ;
rollback : 'ROLLBACK' ({0.2}? transaction)? ('TO' 'SAVEPOINT'? savepoint_name)? ;
transaction : 'TRANSACTION' ({0}? name)? ;
savepoint : 'SAVEPOINT' savepoint_name ;
release : 'RELEASE' 'SAVEPOINT'? savepoint_name ;
analyze : 'ANALYZE' ({0.15}? ({0}? schema)? object_name)? ;
reindex : 'REINDEX' (({0}? schema)? object_name)? ;
vacuum : 'VACUUM' ({0}? name)? ({0}? 'INTO' expr)? ;
attach : 'ATTACH' 'DATABASE'? expr 'AS' expr ('KEY' expr)? | 'DETACH' 'DATABASE'? expr ;
explain : 'EXPLAIN' ('QUERY' 'PLAN')? statement ;
pragma : 'PRAGMA' schema? name ('=' pragma_value | '(' pragma_value ')')? ;
pragma_value : signed_number | name | 'ON' | 'DELETE' | 'DEFAULT' ;
likely_pragma : 'PRAGMA' likely_setting ;
likely_encoding : 'PRAGMA' likely_first_setting ;
// Rows of sqlite_stat1 that mislead the planner about an index or a table.
likely_statistics : 'ANALYZE' object_name ;
schema : name '.' ;

// Holes -----------------------------------------------------------------------

name options { hole = true; } : any_word ;
new_name options { hole = true; } : any_word ;
bare_name options { hole = true; } : word ;
table_name options { hole = true; } : any_word ;
table_function options { hole = true; } : any_word ;
index_name options { hole = true; } : any_word ;
object_name options { hole = true; } : any_word ;
window_name options { hole = true; } : word ;
savepoint_name options { hole = true; } : any_word ;
qualifier options { hole = true; } : any_word ;
column_name options { hole = true; } : any_word ;
function_name options { hole = true; } : any_word ;
collation options { hole = true; } : word ;
parameter options { hole = true; } : PARAMETER ;
type_name options { hole = true; }
  : word word* ('(' signed_number (',' signed_number)? ')')? ;
module options { hole = true; } : any_word module_arguments? ;
literal options { hole = true; }
  : NUMBER | STRING | BLOB | 'NULL' | 'TRUE' | 'FALSE'
  | 'CURRENT_TIME' | 'CURRENT_DATE' | 'CURRENT_TIMESTAMP' ;

// A value in the data, or one next to it.
likely_stored options { hole = true; } : 'NULL' ;
// A LIKE or GLOB pattern that matches such a value.
likely_pattern options { hole = true; } : 'NULL' ;
// An expression of an index, or one that the query already has.
likely_echo options { hole = true; } : 'NULL' ;
// A test that the query already has, or nearly that.
likely_again options { hole = true; } : 'NULL' ;
// The next term of an index or key.
likely_key options { hole = true; } : 'NULL' ;
// A column equals a lookalike of a value in the data, and is exactly that value.
likely_pin options { hole = true; } : 'NULL' ;
likely_number options { hole = true; } : 'NULL' ;
likely_letter options { hole = true; } : 'NULL' ;
likely_odd options { hole = true; } : 'NULL' ;
likely_truth options { hole = true; } : 'NULL' ;
likely_count options { hole = true; } : 'NULL' ;
likely_escape options { hole = true; } : 'NULL' ;
likely_search options { hole = true; } : 'NULL' ;
likely_aggregate_name options { hole = true; } : ID ;
likely_window_name options { hole = true; } : ID ;
likely_setting options { hole = true; } : ID ;
likely_first_setting options { hole = true; } : ID ;

signed_number : ('+' | '-')? NUMBER ;
module_arguments : '(' (~('(' | ')') | module_arguments)* ')' ;
any_word : word | join_word | 'INDEXED' | 'GENERATED' ;
join_word : 'CROSS' | 'FULL' | 'INNER' | 'LEFT' | 'NATURAL' | 'OUTER' | 'RIGHT' ;
word
  : ID | QUOTED | STRING
  | 'ABORT' | 'ACTION' | 'AFTER' | 'ALWAYS' | 'ANALYZE' | 'ASC' | 'ATTACH'
  | 'BEFORE' | 'BEGIN' | 'BY' | 'CASCADE' | 'CAST' | 'COLUMN' | 'CONFLICT'
  | 'CURRENT' | 'CURRENT_DATE' | 'CURRENT_TIME' | 'CURRENT_TIMESTAMP'
  | 'DATABASE' | 'DEFERRED' | 'DESC' | 'DETACH' | 'DO' | 'EACH' | 'END'
  | 'EXCLUDE' | 'EXCLUSIVE' | 'EXPLAIN' | 'FAIL' | 'FALSE' | 'FILTER' | 'FIRST'
  | 'FOLLOWING' | 'FOR' | 'GLOB' | 'GROUPS' | 'IF' | 'IGNORE' | 'IMMEDIATE'
  | 'INITIALLY' | 'INSTEAD' | 'KEY' | 'LAST' | 'LIKE' | 'MATCH' | 'MATERIALIZED'
  | 'NO' | 'NULLS' | 'OF' | 'OFFSET' | 'OTHERS' | 'OVER' | 'PARTITION' | 'PLAN'
  | 'PRAGMA' | 'PRECEDING' | 'QUERY' | 'RAISE' | 'RANGE' | 'RECURSIVE' | 'REGEXP'
  | 'REINDEX' | 'RELEASE' | 'RENAME' | 'REPLACE' | 'RESTRICT' | 'ROLLBACK' | 'ROW'
  | 'ROWID' | 'ROWS' | 'SAVEPOINT' | 'STORED' | 'STRICT' | 'TEMP' | 'TEMPORARY'
  | 'TIES' | 'TRIGGER' | 'TRUE' | 'UNBOUNDED' | 'VACUUM' | 'VIEW' | 'VIRTUAL'
  | 'WINDOW' | 'WITH' | 'WITHOUT'
  ;

// Tokens ----------------------------------------------------------------------

BLOB : 'X' '\'' [0-9A-F]* '\'' ;
ID : [A-Z_\u0080-\u{10FFFF}] NAME_PART* ;
QUOTED : '"' (~'"' | '""')* '"' | '`' (~'`' | '``')* '`' | '[' ~']'* ']' ;
STRING : '\'' (~'\'' | '\'\'')* '\'' ;
NUMBER
  : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+\-]? DIGITS)?
  | '0X' [0-9A-F] ('_'? [0-9A-F])* ;
PARAMETER : '?' [0-9]* | [:@$] (NAME_PART | '::')+ ('(' ~[) \t\r\n]* ')')? ;
SPACE : [ \t\r\n\f]+ -> skip ;
LINE_COMMENT : '--' ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' .*? ('*/' | EOF) -> skip ;
fragment NAME_PART : [A-Z0-9_$\u0080-\u{10FFFF}] ;
fragment DIGITS : [0-9] ('_'? [0-9])* ;

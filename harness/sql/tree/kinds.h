// The kinds of node in an SQL tree, each with the rules and labels of
// sqlite.g4 that give it. Any other rule hands its children to its parent.

#ifndef HARNESS_SQL_TREE_KINDS_H
#define HARNESS_SQL_TREE_KINDS_H

// clang-format off
#define SQL_KINDS(X)                                                           \
  /* Leaves. */                                                                \
  X(WORD, "")                                                                  \
  X(NAME, "name new_name bare_name table_name table_function index_name "      \
          "object_name window_name column_name")                               \
  X(QUALIFIER, "qualifier")                                                    \
  X(FUNCTION_NAME, "function_name")                                            \
  X(AGGREGATE_NAME, "likely_aggregate_name")                                   \
  X(WINDOW_FUNCTION_NAME, "likely_window_name")                                \
  X(COLLATION, "collation")                                                    \
  X(TYPE, "type_name")                                                         \
  X(MODULE, "module")                                                          \
  /* Expressions that are leaves. Binding leaves only the first two. */        \
  X(LITERAL, "literal likely_odd likely_truth likely_count likely_escape "     \
             "likely_search likely_number likely_letter")                      \
  X(PARAMETER, "parameter")                                                    \
  X(STORED, "likely_stored")                                                   \
  X(PATTERN, "likely_pattern")                                                 \
  X(PIN, "likely_pin") \
  X(ECHO, "likely_echo") \
  X(AGAIN, "likely_again") \
  X(KEY, "likely_key")                                                       \
  /* Other expressions that need no parentheses. */                            \
  X(FOLLOW_UP, "likely_follow_up") /* binding leaves only its test */ \
  X(COLUMN, "column")                                                          \
  X(CALL, "call likely_aggregate likely_window_call")                          \
  X(CAST, "cast")                                                              \
  X(CASE, "case")                                                              \
  X(RAISE, "raise")                                                            \
  X(SUBQUERY, "subquery likely_row_set likely_recursion")                      \
  X(ROW, "row likely_row likely_value_row")                                    \
  X(PARENTHESES, "")                                                           \
  X(EXISTS, "exists")                                                          \
  /* Operators, tightest first; those from EQUALITY to LIKE bind alike. */     \
  X(UNARY, "Unary")                                                            \
  X(COLLATE, "Collate likely_collated")                                        \
  X(CONCATENATION, "Concatenation")                                            \
  X(PRODUCT, "Product")                                                        \
  X(SUM, "Sum")                                                                \
  X(BITWISE, "Bitwise")                                                        \
  X(ORDERING, "Ordering likely_ordering likely_row_ordering " \
              "likely_ordered_link likely_key_ordering")                  \
  X(EQUALITY, "Equality likely_equality likely_row_equality " \
              "likely_equal_link likely_key_equality")                  \
  X(IS, "Is likely_is likely_truth_test likely_row_is likely_key_is")                        \
  X(NULL_TEST, "NullTest likely_null_test likely_missing")                                    \
  X(BETWEEN, "Between likely_between likely_row_between")                      \
  X(IN, "In likely_in likely_row_in likely_key_in")                                          \
  X(LIKE, "Like LikeEscape likely_like likely_match")                          \
  X(NOT, "Not likely_not")                                                     \
  X(AND, "And likely_and likely_both likely_first_and likely_second_and " \
         "likely_prefix")                                                     \
  X(OR, "Or likely_or likely_either")                                                        \
  X(CUSTOM, "") /* an expression that only an importing grammar has */         \
  /* Its commas are left out, and put back when it is rendered. */             \
  X(LIST, "results likely_grouped_results likely_window_results rows terms "   \
          "ctes column_names operands likely_values likely_pair row_items "    \
          "arguments likely_argument named_windows likely_rows likely_one_row "\
          "likely_row_values assignments definitions table_options "           \
          "key_terms index_terms")                                             \
  /* Parts of expressions. */                                                  \
  X(WHEN, "when")                                                              \
  X(IN_LIST, "in_list")                                                        \
  X(IN_TABLE, "in_table")                                                      \
  X(FILTER, "filter")                                                          \
  X(OVER, "over")                                                              \
  X(WINDOW, "window")                                                          \
  X(PARTITION_BY, "partition_by")                                              \
  X(FRAME, "frame")                                                            \
  X(BOUND, "bound")                                                            \
  X(EXCLUDE, "exclude")                                                        \
  /* Parts of queries. */                                                      \
  X(WITH, "with")                                                              \
  X(CTE, "cte")                                                                \
  X(RECURSIVE_CTE, "likely_recursive_cte")                                     \
  X(COMPOUND_OPERATOR, "compound_operator likely_union")                       \
  X(CORE, "select_core likely_plain_core likely_grouped_core "                 \
          "likely_window_core likely_inner_core likely_constant_core " \
          "likely_join_core")         \
  X(VALUES, "values likely_rows_core likely_one_row_core")                     \
  X(DISTINCT, "distinct")                                                      \
  X(STAR, "star")                                                              \
  X(RESULT, "result_column likely_aggregate_result likely_window_result")      \
  X(ALIAS, "alias")                                                            \
  X(SCHEMA, "schema")                                                          \
  X(FROM, "from likely_from likely_join_from")                                                  \
  X(SOURCES, "sources likely_sources likely_joins")                                         \
  X(TABLE_SOURCE, "table_source")                                              \
  X(SUBQUERY_SOURCE, "subquery_source")                                        \
  X(NESTED_SOURCE, "nested_source")                                            \
  X(FUNCTION_SOURCE, "function_source")                                        \
  X(INDEXED_BY, "indexed_by")                                                  \
  X(JOIN, "join likely_join")                                                              \
  X(JOIN_OPERATOR, "join_operator")                                            \
  X(ON, "on likely_on")                                                                  \
  X(USING, "using")                                                            \
  X(COLUMNS, "columns")                                                        \
  X(WHERE, "where trigger_condition likely_where")                                          \
  X(GROUP_BY, "group_by")                                                      \
  X(HAVING, "having")                                                          \
  X(WINDOW_CLAUSE, "window_clause")                                            \
  X(NAMED_WINDOW, "named_window")                                              \
  X(ORDER_BY, "order_by")                                                      \
  X(TERM, "term key_term index_term")                                          \
  X(LIMIT, "limit")                                                            \
  /* Parts of writes. */                                                       \
  X(VERB, "insert_verb update_verb")                                           \
  X(TARGET, "target")                                                          \
  X(UPSERT, "upsert")                                                          \
  X(CONFLICT_TARGET, "conflict_target")                                        \
  X(ASSIGNMENT, "assignment")                                                  \
  X(RETURNING, "returning")                                                    \
  /* Parts of the schema. */                                                   \
  X(DECLARED, "declared")                                                      \
  X(TEMPORARY, "temporary")                                                    \
  X(COLUMN_DEFINITION, "column_definition")                                    \
  X(COLUMN_COLLATION, "column_collation")                                      \
  X(PRIMARY_KEY, "primary_key table_primary_key")                              \
  X(UNIQUE, "unique table_unique unique_index")                                \
  X(AUTOINCREMENT, "autoincrement")                                            \
  X(NOT_NULL, "not_null")                                                      \
  X(ON_CONFLICT, "on_conflict")                                                \
  X(CHECK, "check")                                                            \
  X(DEFAULT, "default")                                                        \
  X(GENERATED, "generated")                                                    \
  X(FOREIGN_KEY, "foreign_key")                                                \
  X(REFERENCES, "references")                                                  \
  X(CONSTRAINT_NAME, "constraint_name")                                        \
  X(WITHOUT_ROWID, "without_rowid")                                            \
  X(STRICT, "strict")                                                          \
  X(TIMING, "timing")                                                          \
  X(EVENT, "event")                                                            \
  X(RENAME_TABLE, "rename_table")                                              \
  X(RENAME_COLUMN, "rename_column")                                            \
  X(ADD_COLUMN, "add_column")                                                  \
  X(CHANGE_COLUMN, "drop_column alter_column")                                 \
  /* Statements. */                                                            \
  X(SELECT, "select likely_rows_select likely_row_select "                     \
            "likely_recursive_select likely_inner_select "                     \
            "likely_constant_select likely_one_row_select")                    \
  X(INSERT, "insert likely_insert likely_upsert")                              \
  X(UPDATE, "update")                                                          \
  X(DELETE, "delete likely_wipe")                                              \
  X(CREATE_TABLE, "create_table")                                              \
  X(CREATE_INDEX, "create_index")                                              \
  X(CREATE_VIEW, "create_view")                                                \
  X(CREATE_TRIGGER, "create_trigger")                                          \
  X(CREATE_VIRTUAL_TABLE, "create_virtual_table")                              \
  X(CREATE_TABLE_AS, "create_table_as")                                        \
  X(ALTER_TABLE, "alter_table")                                                \
  X(DROP, "drop")                                                              \
  X(BEGIN, "begin")                                                            \
  X(COMMIT, "commit")                                                          \
  X(ROLLBACK, "rollback")                                                      \
  X(SAVEPOINT, "savepoint")                                                    \
  X(RELEASE, "release")                                                        \
  X(VACUUM, "vacuum")                                                          \
  X(MAINTENANCE, "analyze reindex")                                            \
  X(STATISTICS, "likely_statistics")                                           \
  X(PRAGMA, "pragma likely_pragma likely_encoding")                            \
  X(SEQUENCE, "likely_fill") /* several statements from one frame */           \
  X(REFILL, "likely_refill") /* the same, of writes */                         \
  X(OTHER, "attach explain")
// clang-format on

typedef enum {
#define SQL_ENUMERATOR(kind, rules) SQL_##kind,
  SQL_KINDS(SQL_ENUMERATOR)
#undef SQL_ENUMERATOR
      SQL_KIND_COUNT
} SqlKind;

#endif

// SQLite's language with MySQL's operators and spellings. An alternative of
// `expr` that has a label of its own is rewritten by respell.c.
grammar spellings;

import sqlite;

options { caseInsensitive = true; frame = statement; }

core : select_core | values | subquery ;

expr
  : value                                                       # AnyValue
  | cast                                                        # AnyCast
  | case                                                        # AnyCase
  | exists                                                      # AnyExists
  | call                                                        # AnyCall
  | column                                                      # AnyColumn
  | subquery                                                    # AnySubquery
  | row                                                         # AnyRow
  | parameter                                                   # AnyParameter
  | 'INTERVAL' expr ID                                          # Interval
  | 'ISNULL' '(' expr ')'                                       # IsNull
  | 'MOD' '(' expr ',' expr ')'                                 # Mod
  | ID '(' ID 'FROM' expr ')'                                   # Extract
  | ID STRING                                                   # Typed
  | ('-' | '+' | '~' | '!') expr                                # Unary
  | expr 'COLLATE' collation                                    # Collate
  | expr ('*' | '/' | '%' | 'DIV' | 'MOD') expr                 # Product
  | expr ('+' | '-') expr                                       # Sum
  | expr ('&' | '|' | '^' | '<<' | '>>') expr                   # Bitwise
  | expr ordering_operator expr                                 # Ordering
  | <level=same> expr (equality_operator | '<=>') expr          # Equality
  | <level=same> expr (ordering_operator | equality_operator)
    ('ALL' | ID) subquery                                       # Quantified
  | <level=same> expr is_operator expr                          # Is
  | <level=same> expr 'NOT'? 'BETWEEN' expr 'AND' expr          # Between
  | <level=same> expr 'NOT'? 'IN' set                           # In
  | <level=same> expr 'NOT'? like_operator expr 'ESCAPE' expr   # LikeEscape
  | <level=same> expr 'NOT'? like_operator expr                 # Like
  | 'NOT' expr                                                  # Not
  | expr ('AND' | '&&') expr                                    # And
  | expr 'XOR' expr                                             # Xor
  | expr ('OR' | '||') expr                                     # Or
  ;

call
  : function_name '(' (distinct | 'ALL')? ('*' | arguments) call_order?
    ('SEPARATOR' STRING)? ')' filter? over? ;

HASH_COMMENT : '#' ~'\n'* -> skip ;

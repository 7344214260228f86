// Calls of the IPASIR interface of SAT solvers. A trace as text has one a line.
// A path may also hold shorthands, each of which stands for many calls.
grammar ipasir;

options { frame = call; script = script; }

// Small traces are quick and hold the odd shapes; instances need real search.
script
  : {12}? ({0.5}? havoc_init)? ({0.8}? variables)? ({0.15}? numbering)?
         ({0.88}? call)* ({0.6}? query)+
  | {3}? ({0.5}? havoc_init)? ({0.15}? numbering)? instance
         ({0.6}? call)* ({0.7}? query)+
  ;

call
  : {0.5}? variables
  | {14}? query
  | {50}? clause
  | {0.4}? empty_clause
  | {5}? assumption
  | {3}? havoc
  | {0.01}? havoc_init
  | {2}? copy
  | {1}? burst
  | {0.2}? instance
  | {0.1}? numbering
  ;

query        : ({0.6}? assumption)? 'solve' ({0}? NUMBER)? ;
clause       : 'add' ({0.6}? term)+ '0' ;
empty_clause : 'add' '0' ;
assumption   : 'assume' ({0.45}? term)+ ;
havoc        : 'havoc' seed ;
havoc_init   : 'havoc_init' seed ;

term
  : {40}? literal          # Plain   // of a variable that the call lacks so far
  | {2}? 'same' pick       # Same    // as one of the latest literals
  | {2}? 'opposite' pick   # Opposite
  | {1.5}? 'new' pick      # New     // of a variable that the trace lacks so far
  ;

// Shorthands ------------------------------------------------------------------

// How many variables plain literals choose among.
variables : 'variables' size ;

// Moves the variables from here on apart, or up to a power of two.
numbering : 'numbering' size pick ;

// An earlier clause again, perhaps with more literals.
copy : 'copy' pick ({0.3}? term)* ;

burst : (long_clause | many_assumptions | many_solves) ;

long_clause      : 'long_clause' size seed ;
many_assumptions : 'many_assumptions' size seed ;
many_solves      : 'many_solves' size seed ;

// Clauses, with assumptions, solves and havoc in between.
instance : ({5}? community | {4}? simplifiable | {2}? threshold | circuit) ;

community    : 'community' size seed seed ;
simplifiable : 'simplifiable' size seed seed ;
threshold    : 'threshold' size seed seed ;
circuit      : 'circuit' size seed seed ;

literal options { hole = true; } : NUMBER ;
seed    options { hole = true; } : NUMBER | '0' ;
pick    options { hole = true; } : NUMBER ;
size    options { hole = true; } : NUMBER ;

NUMBER : '-'? [1-9] [0-9]* ;
SPACE  : [ \t\r\n]+ -> skip ;

// JSON as RFC 8259 defines it. Every token is one character, so that a mutation
// can change one digit or escape, and white space is explicit.
grammar json;

options { frame = part; }

json : space? value space? ;

value
  : {3}? number
  | {3}? string
  | literal
  | {2}? array
  | {2}? object
  ;

literal : 'n' 'u' 'l' 'l' | 't' 'r' 'u' 'e' | 'f' 'a' 'l' 's' 'e' ;

array  : '[' (space? | {5}? element ({0.45}? ',' element)*) ']' ;
object : '{' (space? | {5}? member ({0.45}? ',' member)*) '}' ;

member  : ({0.1}? space)? key ({0.1}? space)? ':' element ;
element : ({0.1}? space)? value ({0.1}? space)? ;

// Keys of one letter often repeat.
key : '"' ('a' | 'b' | 'c') '"' | {2}? string ;

// Line ends are read but not generated, which keeps a document on one line.
space : ({4}? ' ' | '\t' | {0}? '\n' | {0}? '\r')+ ;

// Numbers ---------------------------------------------------------------------

number : ({0.3}? '-')? integer ({0.4}? '.' digits)? ({0.25}? exponent)? ;

integer : '0' | {4}? nonzero ({0.6}? digits)? ;

digits : {12}? ({0.6}? digit)+ | {2}? ({0.92}? digit)+ | ({0.9}? '0')+ digit ;

exponent : ('e' | 'E') ({0.6}? ('-' | '+'))? magnitude ;

// Doubles end near 1e308 and 1e-324.
magnitude : {8}? digit digit? | {2}? ('2' | '3') digit digit | digits ;

digit   : '0' | {9}? nonzero ;
nonzero : '1' | '2' | '3' | '4' | '5' | '6' | '7' | '8' | '9' ;

// Strings ---------------------------------------------------------------------

string : '"' ({9}? ({0.75}? character)* | ({0.97}? character)+) '"' ;

character
  : {24}? ~('"' | '\\' | '\t' | '\n' | '\r' | CONTROL)
  | {12}? ASCII
  | {6}? (TWO_BYTES | THREE_BYTES | FOUR_BYTES | BOUNDARY)
  | {4}? '\\' ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't')
  | {2}? '\\' 'u' code_unit
  | high_surrogate low_surrogate
  | {0.05}? (high_surrogate | low_surrogate)
  ;

code_unit : '0' '0' hex hex | digit hex hex hex | hex hex hex hex ;

high_surrogate : '\\' 'u' ('d' | 'D') ('8' | '9' | 'a' | 'B') hex hex ;
low_surrogate  : '\\' 'u' ('d' | 'D') ('c' | 'D' | 'e' | 'F') hex hex ;

hex
  : {5}? digit
  | {2}? ('a' | 'b' | 'c' | 'd' | 'e' | 'f')
  | ('A' | 'B' | 'C' | 'D' | 'E' | 'F')
  ;

// Paths of the json target ----------------------------------------------------

// A path is one document: its only `json`, or an array of them all.
part : {12}? json | {4}? damage | {0.2}? nesting | {0}? verbatim ;

// Follows the document with mutants of it. The symbol is their seed.
damage options { hole = true; } : CONTROL ;
// Puts the document inside as many arrays or objects as the symbol says.
nesting options { hole = true; } : CONTROL ;
// Text that is not JSON, such as a finding's.
verbatim options { hole = true; } : .+ ;

CONTROL : [\u0000-\u001F] ;
ASCII   : [\u0020-\u007F] ;

// Where UTF-8 changes its length, around the surrogates, and noncharacters.
BOUNDARY : [\u0080\u07FF\u0800\uD7FF\uE000\uFEFF\uFFFD-\uFFFF\u{10000}\u{10FFFF}] ;

TWO_BYTES   : [\u0080-\u07FF] ;
THREE_BYTES : [\u0800-\uFFFF] ;
FOUR_BYTES  : [\u{10000}-\u{10FFFF}] ;

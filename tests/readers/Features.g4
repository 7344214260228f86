// A seed with much of ANTLR's syntax.
grammar Features;
options { caseInsensitive = true; }
tokens { EXTRA }
@header { int depth; }

start[int n] returns [int m] locals [int k] @init { k = 0; } : item+? EOF ;
item : left=item op=('*' | '/') item # Product
     | <assoc=right> item '^' item   # Power
     | { depth < 3 }? names+=NAME { depth++; } # Name
     | ~(NAME | '^') . TEXT?         # Other
     ;
catch [Error e] { } finally { }

NAME : LETTER (LETTER | '0'..'9')* ;
TEXT : '"' (~["\\] | '\\' .)*? '"' ;
fragment LETTER : [a-z\u00e0-\u{ff}\p{Greek}] ;
HASH : '#' -> type(NAME) ;
SPACE : [ \t\r\n]+ -> channel(HIDDEN) ;
NOTE : '/*' (NOTE | .)*? '*/' -> skip ;

grammar Calc;

program : (assignment ';')* expression EOF ;
assignment : NAME '=' expression ;

expression
  : '-' expression
  | expression ('+' | '-' | '*' | '/' | '<<') expression
  | '(' expression ')'
  | NUMBER
  | NAME
  ;

NAME : [a-d] ;
NUMBER : [0-9] [0-9]? ;
SPACE : [ \t\r\n]+ -> skip ;

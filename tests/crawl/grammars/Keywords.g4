// No name is a keyword in any case, and no two tokens fuse.
// matches: do +(?!(?i:do|od) )[doDO]+ +[01]+ +\. +[01]+ *- +- *od
grammar Keywords;
options { caseInsensitive = true; }
start : 'do' NAME WHOLE '.' WHOLE '-' '-' 'od' EOF ;
DECREMENT : '--' ;
FRACTION : WHOLE '.' WHOLE? | '.' WHOLE ;
WHOLE : [01]+ ;
NAME : [do]+ ;
SPACE : ' ' -> Channel(HIDDEN) ;

// Only text that the grammar hides may part two tokens, and only where needed.
// matches: [a-c]+~[a-c]+=[a-c]+
grammar Gaps;
start : WORD WORD '=' WORD EOF ;
WORD : [a-c]+ ;
GAP : '~' -> skip ;

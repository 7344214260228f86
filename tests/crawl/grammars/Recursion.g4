// Growth in width and depth stays within a budget, and is never cut short.
// matches: (?=.{1,20000}$)((?:\[(?1)\]|0)(?:,?(?:\[(?1)\]|0))*+)
grammar Recursion;
start : tree EOF ;
tree : <assoc=right> tree ',' tree | tree tree tree | '[' ((tree+)+)+ ']' | leaf ;
leaf : '0' ;

// A non-greedy token never holds its own end.
// matches: <<(?:(?!>>)[>x])*>>!
grammar Lazy;
start : QUOTE '!' EOF ;
QUOTE : '<<' [>x]*? '>>' ;

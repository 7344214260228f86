// Nothing follows EOF, and empty alternatives are ordinary ones.
// matches: (?:_*x\.)*_*x\.?
grammar Ending;
start : sentence+ EOF ;
sentence : blank 'x' (EOF | '.') ;
blank : | blank blank | '_' ;

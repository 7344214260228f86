// Escapes, negation, Unicode properties, and ranges across the surrogates.
// matches: \t\x{1F4A1}[\^\]]#[^\x00-z][\x{2800}-\x{28FF}]@[\x{D7FF}\x{E000}][+/]
grammar Sets;
start : '\t\u{1F4A1}' MARK HIGH EDGE ~('\t\u{1F4A1}' | MARK | HIGH | EDGE | STAR) EOF ;
MARK : [^\]] ;
HIGH : '#' ~[\u0000-z] [\p{Script=Braille}] ;
EDGE : '@' '\uD7FF'..'\uE000' ;
PLUS : '+' ;
STAR : '*' ;
SLASH : '/' ;

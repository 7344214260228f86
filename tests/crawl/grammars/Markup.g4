// Modes, `more` and `type`: spaces are hidden only inside a tag.
// matches: (?:[A-Z]*<(?: *[a-z]+ *= *(?:'[0-9]*'|on))+ *>)+
parser grammar Markup;
options { tokenVocab = MarkupLexer; }
start : (TEXT? OPEN (KEY EQUALS VALUE)+ CLOSE)+ EOF ;

// The importer's rules win over the imported.
// matches: [xy][xy]=[xy]
grammar Importer;
import Gaps;
WORD : [xy] ;

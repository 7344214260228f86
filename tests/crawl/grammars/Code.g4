// Target code prints nothing. A false predicate and a zero weight switch off.
// matches: [pq](?:&[pq])*
grammar Code;
@members { char brace = '}'; /* } */ String text = "{{"; }
start returns [int[] sums] : terms+=term[0] ('&' terms+=term[1])* EOF { done("}"); } ;
term[int depth] locals [int n]
  : {ready()}? 'p' # P
  | {2.5}? 'q'     # Q
  | {false}? 'r'   # R
  | {0}? 's'       # S
  ;

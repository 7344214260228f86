// The bytes of one frame, as the walk reads and the encoder writes them.
//
//   choice    nothing if the block has one alternative. Else a byte that
//             indexes Block.slots; if it is not 0 and the table has several
//             rows, a second byte picks the row.
//   repeat    a flag before each round that is not compulsory, and one to stop
//             a loop: 0 stops, 1 goes on, others go on by the block's odds.
//   hole      a symbol byte, or spelled text.
//   token     nothing if it has one spelling. Else like a hole: a symbol picks
//             a sample, and text counts only if it lexes as that token.
//
//   spelled   TAPE_MARK TAPE_KEY text TAPE_MARK. A byte from TAPE_ESCAPE up is
//             written as TAPE_ESCAPE and its distance from that.
//   forced    TAPE_MARK TAPE_KEY high low: a choice or flag of weight 0, which
//             no single byte gives.

#ifndef GRAMMAR_TAPE_H
#define GRAMMAR_TAPE_H

enum {
  TAPE_VALUES = 0xFE,         // bytes below this are plain choices and symbols
  TAPE_ROW = TAPE_VALUES - 1, // slots in a row: one for each such byte but 0
  TAPE_ESCAPE = 0xFD,
  TAPE_MARK = 0xFE,
  TAPE_DELIMITER = 0xFF, // between frames, and never inside one
  TAPE_KEY = 0xA7,
};

#endif

// CaDiCaL has IPASIR itself, but Debian ships it only as a static library. This
// reference draws that part of it into a shared one.

#include "harness/ipasir/ipasir.h"

void *(*const cadical_entry)(void) = ipasir_init;

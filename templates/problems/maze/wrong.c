/* Follows the protocol, but only ever steps north. */
#include <stdio.h>

int main(void) {
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    if (line[0] == '-' || line[0] == 'm') continue;
    puts("N");
    fflush(stdout);
  }
  return 0;
}

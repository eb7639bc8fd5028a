/* Gives up on every office. */
#include <stdio.h>

int main(void) {
  puts("There is no hope!");
  return 0;
}

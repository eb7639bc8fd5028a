/* A maze agent to start from. It wanders, keeps away from monsters, and has no map. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char LETTERS[] = "NESW";

/* What is seen in one direction. */
typedef struct {
  char end;    /* E for a wall, X for the exit, M for a monster */
  long length; /* the open squares before that */
  long jug;    /* the squares before the nearest jug, or -1 */
} Ray;

/* All that is remembered within one maze. */
typedef struct {
  long long flask;
  int heading;
  long dice;
} Player;

/* Fills in the rays north, east, south and west, and returns the juice just taken. */
static long parse_sight(char *text, Ray rays[4]) {
  for (int way = 0; way < 4; way++, text++) {
    Ray ray = {'E', 0, -1};
    if (*text != 'W') {
      ray.length = strtol(text, &text, 10);
      if (*text == 'J') {
        ray.jug = ray.length;
        ray.length = strtol(text + 1, &text, 10);
      }
      ray.end = *text;
    }
    rays[way] = ray;
  }
  return strtol(text, NULL, 10);
}

static void move(Player *player, const Ray rays[4]) {
  int back = (player->heading + 2) % 4, choices[4], count = 0;
  for (int way = 0; way < 4; way++) {
    if (rays[way].end == 'X') {
      printf("%c to the exit\n", LETTERS[way]);
      return;
    }
    if (rays[way].end == 'E' && rays[way].length > 0 && way != back) choices[count++] = way;
  }

  if (count == 0 && rays[back].end == 'E' && rays[back].length > 0) choices[count++] = back;
  if (count > 0) {
    player->dice = player->dice * 75 % 65537;
    player->heading = choices[player->dice % count];
    printf("%c wandering\n", LETTERS[player->heading]);
    return;
  }

  /* Two units hold a monster on the next square for long enough to walk through it. */
  for (int way = 0; way < 4; way++) {
    if (rays[way].end == 'M' && rays[way].length == 0 && player->flask >= 2) {
      player->flask -= 2;
      player->heading = way;
      printf("2%c%c breaking out\n", LETTERS[way], LETTERS[way]);
      return;
    }
  }
  printf("%c cornered\n", LETTERS[player->heading]);
}

int main(void) {
  Player player = {0, 0, 1};
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    /* Only a - or p line can be too long for the buffer: skip the rest of it. */
    if (!strchr(line, '\n'))
      for (int c = 0; c != '\n' && c != EOF;) c = getchar();

    if (line[0] == 'm') {
      player = (Player){strtoll(line + 1, NULL, 10), 0, 1};
    } else if (line[0] != '-' && line[0] != 'p') {
      Ray rays[4];
      player.flask += parse_sight(line, rays);
      move(&player, rays);
      /* Without the flush, the reply would stay in a buffer and the referee would wait. */
      fflush(stdout);
    }
  }
  return 0;
}

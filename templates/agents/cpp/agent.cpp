// A maze agent to start from. It wanders, keeps away from monsters, and has no map.
#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

const std::string LETTERS = "NESW";

// What is seen in one direction.
struct Ray {
  char end = 'E';  // E for a wall, X for the exit, M for a monster
  int length = 0;  // the open squares before that
  int jug = -1;    // the squares before the nearest jug, or -1
};

struct Sight {
  std::array<Ray, 4> rays;  // north, east, south and west
  int taken = 0;            // the juice just taken
};

Sight parse_sight(const std::string& line) {
  Sight sight;
  std::istringstream text(line);
  for (Ray& ray : sight.rays) {
    if (text.peek() == 'W') {
      text.get();
      continue;
    }
    text >> ray.length >> ray.end;
    if (ray.end == 'J') {
      ray.jug = ray.length;
      text >> ray.length >> ray.end;
    }
  }
  if (line.back() == 'F') text >> sight.taken;
  return sight;
}

// Plays one maze.
class Player {
 public:
  explicit Player(long long units) : flask(units) {}

  std::string move(const Sight& sight) {
    flask += sight.taken;
    const auto& rays = sight.rays;
    for (int way = 0; way < 4; way++) {
      if (rays[way].end == 'X') return letter(way) + " to the exit";
    }

    const int back = (heading + 2) % 4;
    const auto is_clear = [&](int way) { return rays[way].end == 'E' && rays[way].length > 0; };
    std::vector<int> choices;
    for (int way = 0; way < 4; way++) {
      if (is_clear(way) && way != back) choices.push_back(way);
    }
    if (choices.empty() && is_clear(back)) choices.push_back(back);
    if (!choices.empty()) {
      dice = dice * 75 % 65537;
      heading = choices[dice % choices.size()];
      return letter(heading) + " wandering";
    }

    // Two units hold a monster on the next square for long enough to walk through it.
    for (int way = 0; way < 4; way++) {
      if (rays[way].end == 'M' && rays[way].length == 0 && flask >= 2) {
        flask -= 2;
        heading = way;
        return "2" + letter(way) + letter(way) + " breaking out";
      }
    }
    return letter(heading) + " cornered";
  }

 private:
  static std::string letter(int way) { return LETTERS.substr(way, 1); }

  long long flask;
  int heading = 0;
  unsigned dice = 1;
};

int main() {
  Player player(0);
  for (std::string line; std::getline(std::cin, line);) {
    if (line[0] == 'm') {
      player = Player(std::stoll(line.substr(1)));
    } else if (line[0] != '-' && line[0] != 'p') {
      // std::endl flushes. Without that, the reply would stay in a buffer and the referee would wait.
      std::cout << player.move(parse_sight(line)) << std::endl;
    }
  }
}

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A maze agent to start from. It wanders, keeps away from monsters, and has no map. */
public class Agent {
  static final String LETTERS = "NESW";
  static final Pattern RAY = Pattern.compile("W|(?:(\\d+)J)?(\\d+)([EXM])");

  /** What is seen in one direction. */
  static class Ray {
    char end = 'E'; // E for a wall, X for the exit, M for a monster
    int length = 0; // the open squares before that
    int jug = -1; // the squares before the nearest jug, or -1

    boolean isClear() {
      return end == 'E' && length > 0;
    }
  }

  /** The rays north, east, south and west. */
  static Ray[] parseRays(String line) {
    Ray[] rays = {new Ray(), new Ray(), new Ray(), new Ray()};
    Matcher found = RAY.matcher(line);
    for (Ray ray : rays) {
      if (!found.find() || found.group().equals("W")) continue;
      if (found.group(1) != null) ray.jug = Integer.parseInt(found.group(1));
      ray.length = Integer.parseInt(found.group(2));
      ray.end = found.group(3).charAt(0);
    }
    return rays;
  }

  /** Plays one maze. */
  static class Player {
    long flask;
    int heading = 0;
    int dice = 1;

    Player(long flask) {
      this.flask = flask;
    }

    String move(Ray[] rays, int taken) {
      flask += taken;
      for (int way = 0; way < 4; way++) {
        if (rays[way].end == 'X') return LETTERS.charAt(way) + " to the exit";
      }

      int back = (heading + 2) % 4;
      List<Integer> choices = new ArrayList<>();
      for (int way = 0; way < 4; way++) {
        if (rays[way].isClear() && way != back) choices.add(way);
      }
      if (choices.isEmpty() && rays[back].isClear()) choices.add(back);
      if (!choices.isEmpty()) {
        dice = dice * 75 % 65537;
        heading = choices.get(dice % choices.size());
        return LETTERS.charAt(heading) + " wandering";
      }

      // Two units hold a monster on the next square for long enough to walk through it.
      for (int way = 0; way < 4; way++) {
        if (rays[way].end == 'M' && rays[way].length == 0 && flask >= 2) {
          flask -= 2;
          heading = way;
          return "2" + LETTERS.charAt(way) + LETTERS.charAt(way) + " breaking out";
        }
      }
      return LETTERS.charAt(heading) + " cornered";
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    Player player = new Player(0);
    for (String line; (line = input.readLine()) != null; ) {
      if (line.startsWith("m")) {
        player = new Player(Long.parseLong(line.split(" ")[1]));
      } else if (!line.startsWith("-") && !line.startsWith("p")) {
        int taken = line.endsWith("F") ? line.charAt(line.length() - 2) - '0' : 0;
        System.out.println(player.move(parseRays(line), taken));
        // Without the flush, the reply could stay in a buffer and the referee would wait.
        System.out.flush();
      }
    }
  }
}

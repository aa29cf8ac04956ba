package trotter.pig;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.EvalFunc;
import trotter.wire.Failure;

/** Makes the files that a function asks for appear in the working folder, as Hadoop's distributed cache does. */
final class CacheFiles {
  private CacheFiles() {}

  /** Those that `link` will make, for Trotter to remove. */
  static List<String> absentLinks(EvalFunc<?> function) {
    List<String> absent = new ArrayList<>();
    for (Path link : sourcesByLink(function).keySet()) {
      if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) absent.add(link.toString());
    }
    return absent;
  }

  static void link(EvalFunc<?> function) throws IOException {
    for (Map.Entry<Path, Path> entry : sourcesByLink(function).entrySet()) {
      Path link = entry.getKey();
      Path source = entry.getValue();
      if (!Files.exists(source)) continue;
      try {
        Files.createSymbolicLink(link, source);
      } catch (FileAlreadyExistsException taken) {
        if (Files.exists(link) && Files.isSameFile(link, source)) continue;
        throw new Failure(
            "function-failed",
            "it wants " + source + " under the name '" + link.getFileName() + "', which another file has",
            "move " + link + ", or run the script from another folder");
      }
    }
  }

  private static Map<Path, Path> sourcesByLink(EvalFunc<?> function) {
    Map<Path, Path> sources = new LinkedHashMap<>();
    for (List<String> files : Arrays.asList(function.getCacheFiles(), function.getShipFiles())) {
      if (files == null) continue;
      for (String file : files) {
        String[] parts = file.replaceFirst("^file:(//)?", "").split("#", 2);
        // A shipped jar is there for the class path, which has it already.
        if (parts.length == 1 && file.endsWith(".jar")) continue;
        Path link = Paths.get(parts[parts.length - 1]).getFileName().toAbsolutePath();
        Path source = Paths.get(parts[0]).toAbsolutePath().normalize();
        if (!link.equals(source)) sources.put(link, source);
      }
    }
    return sources;
  }
}

package trotter.pig;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import org.apache.pig.EvalFunc;

/** Makes the files that a function asks for appear in the working folder, as Hadoop's distributed cache does. */
final class CacheFiles {
  private CacheFiles() {}

  static void link(EvalFunc<?> function) throws IOException {
    link(function.getCacheFiles());
    link(function.getShipFiles());
  }

  private static void link(List<String> files) throws IOException {
    if (files == null) return;
    for (String file : files) {
      String[] parts = file.replaceFirst("^file:(//)?", "").split("#", 2);
      Path source = Paths.get(parts[0]).toAbsolutePath();
      // A shipped jar is there for the class path, which has it already.
      if (!Files.exists(source) || (parts.length == 1 && file.endsWith(".jar"))) continue;
      Path link = Paths.get(parts[parts.length - 1]).getFileName().toAbsolutePath();
      try {
        Files.createSymbolicLink(link, source);
        link.toFile().deleteOnExit();
      } catch (FileAlreadyExistsException taken) {
        // It is the file itself, or another task's link, or the user's own file, which is never replaced.
      }
    }
  }
}

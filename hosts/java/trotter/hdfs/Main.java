package trotter.hdfs;

import java.io.IOException;
import trotter.wire.Decoder;
import trotter.wire.Encoder;
import trotter.wire.Model;
import trotter.wire.Server;

/** The host for the files that Hadoop's own client reaches. */
public final class Main implements Server.Handler {
  private final Names names = new Names();
  private final Streams streams = new Streams(names);
  /** What the current request is about, for its failure. */
  private String url;
  private String verb;

  public static void main(String[] args) throws IOException {
    Main main = new Main();
    Server.serve(Model.PLAIN, main, error -> Errors.explain(error, main.verb, main.url));
    // Hadoop's hooks would finish the files that were left open.
    Runtime.getRuntime().halt(0);
  }

  @Override
  public void handle(String request, Decoder in, Encoder out) throws IOException {
    if (request.equals("configure")) {
      url = null;
      names.configure(in.properties(), streams.isEmpty(), out);
      return;
    }
    Object subject = in.read();
    if (subject instanceof String) onName(request, (String) subject, in, out);
    else onStream(request, ((Number) subject).intValue(), in, out);
  }

  private void onName(String request, String name, Decoder in, Encoder out) throws IOException {
    url = name;
    verb = "read";
    switch (request) {
      case "status":
        out.write(names.status(name));
        break;
      case "list":
        verb = "list";
        names.list(name, out);
        break;
      case "hosts":
        names.hosts(name, ((Number) in.read()).longValue(), out);
        break;
      case "open":
        out.write(streams.open(name));
        break;
      case "create":
        verb = "write";
        out.write(streams.create(name, in.text().equals("append")));
        break;
      case "mkdirs":
        verb = "create";
        names.mkdirs(name);
        break;
      case "remove":
        verb = "remove";
        names.remove(name);
        break;
      case "chmod":
      case "setrep":
      case "touch":
        verb = "change";
        names.change(request, name, in.atEnd() ? 0 : in.integer());
        break;
      case "rename":
        verb = "move";
        names.rename(name, in.text());
        break;
      default:
        throw new IOException("there is no request '" + request + "'");
    }
  }

  private void onStream(String request, int handle, Decoder in, Encoder out) throws IOException {
    Streams.Stream stream = streams.get(handle);
    if (stream == null) {
      // A close that has failed is followed by `abandon`.
      if (request.equals("abandon") || request.equals("close")) return;
      throw new IOException("the file is no longer open");
    }
    url = stream.url;
    verb = stream.output == null ? "read" : "write";
    switch (request) {
      case "read":
        streams.read(stream, ((Number) in.read()).longValue(), in.integer(), out);
        break;
      case "write":
        stream.output.write((byte[]) in.read());
        break;
      case "close":
        streams.close(handle);
        break;
      case "abandon":
        streams.abandon(handle);
        break;
      default:
        throw new IOException("there is no request '" + request + "'");
    }
  }
}

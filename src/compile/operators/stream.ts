import type { Stream } from '../../plan/nodes.ts';
import { homed } from '../convert.ts';
import type { Pipeline } from '../pipeline.ts';
import { TextWriter } from '../records/text.ts';
import type { Val } from '../val.ts';
import { scanLines } from './load.ts';

/** Gives the name of the region that feeds the command. */
function declareCommand(pipeline: Pipeline, node: Stream): string {
  const { code, plan } = pipeline;
  const { command, names, span } = node;
  const streamer = code.name('streamer');
  // The LOAD's current record says nothing of a row that the command wrote.
  const [outerScan, sitesInScan] = [code.scan, code.sitesInScan.length];
  const site = code.site(span);
  const scan = code.function('scan', 0, () =>
    scanLines(pipeline, node, `${streamer}.reader`, (record) => {
      const val = homed(code, record);
      pipeline.produce(node, [() => val]);
    }),
  );
  code.scan = outerScan;
  code.sitesInScan.length = sitesInScan;
  code.origins.add(command.kind);
  const use = code.constant({ origin: command, names, folder: plan.folderOf?.(node), site });
  code.inPrelude(() => code.line(`const ${streamer} = task.streamer(${use}, ${scan});`));
  pipeline.finishes.push({ node, statement: `${streamer}.finish();` });
  return code.declare(`${streamer}.region`, 'region');
}

/** Rows are printed for the command. Whenever some are sent, those that it has written go on. */
export function writeStream(pipeline: Pipeline, node: Stream, tuple: Val): void {
  const region = pipeline.once(node, () => declareCommand(pipeline, node));
  const text = new TextWriter(pipeline.code, region, 'store');
  text.fields(tuple, node.command.delimiters.input);
  text.byte('\n');
  text.flush();
}

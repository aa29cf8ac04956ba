import { load } from '../built.ts';
import { FLAGS, type Flag } from './options.ts';

const USAGE = `Usage: pig [options] SCRIPT            run a script
       pig [options] -e STATEMENTS     run statements
       pig [options] < SCRIPT          run a script from standard input
       pig [options]                   open the Grunt shell
       pig -check [--json] PATH...     tell what scripts, or folders of them, need to run
       pig --fetch-jars [SET...]       fetch jars: core, jython, jruby, groovy, orc, compiler or all`;

const PROPERTIES = `Set a property with -Dname=value, -P FILE or SET. These steer a run; those that tune Hadoop have no effect.
  default_parallel=N                  the number of files that a GROUP, JOIN or ORDER writes
  opt.multiquery=false                as -no_multiquery
  stop.on.failure=true                as -stop_on_failure
  pig.optimizer.rules.disabled=A,B    as -optimizer_off
  pig.import.search.path=A,B          the folders that IMPORT searches
  pig.load.default.statements=FILE    runs before the script, in place of ~/.pigbootup
  pig.datetime.default.tz=ZONE        the time zone, in place of this machine's
  pig.default.load.func=CLASS         the loader of a LOAD with no USING; pig.default.store.func is the storer
  pig.store.schema.disambiguate=false store field names without their alias:: prefixes
  pig.additional.jars=A:B             jars to register first; pig.additional.jars.uris takes commas
  udf.import.list=A:B                 packages in which to look for a function's name first
  mapreduce.fileoutputcommitter.marksuccessfuljobs=false
                                      write no _SUCCESS file`;

export function versionText(): string {
  const { version } = load<{ version: string }>('../package.json');
  return `Trotter ${version}, compatible with Apache Pig version 0.18.0`;
}

function flagLine({ names: [long, short], value, help }: Flag): string {
  const spelling = short?.length === 1 ? `-${short}, -${long}` : `${short || long.length === 1 ? '-' : '--'}${long}`;
  return `  ${`${spelling} ${value ?? ''}`.padEnd(27)}${help}`;
}

export function helpText(topic: string | undefined): string {
  if (topic === 'properties') return PROPERTIES;
  const lines = FLAGS.filter(({ help }) => help !== undefined).map(flagLine);
  const ignored = "Pig's logging options (-4, -b, -d, -l, -v, -w) and -no_fetch are accepted and have no effect.";
  return [versionText(), USAGE, `Options:\n${lines.join('\n')}`, ignored].join('\n\n');
}

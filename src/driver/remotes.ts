import type { Connections } from '../fs/connections.ts';
import { hdfsHost } from '../fs/hdfs/host.ts';
import { siteDefaultFs } from '../fs/hdfs/site.ts';
import { copy, remove } from '../fs/operations.ts';
import { homeOn } from '../fs/paths.ts';
import { s3Host } from '../fs/s3/host.ts';
import { temporaryFolder } from '../fs/temporary.ts';
import { basename, isRemote, join, type Service } from '../fs/urls.ts';
import type { Host } from '../hosts/channel.ts';
import { closeHosts } from '../hosts/pool.ts';
import type { Setting } from '../udf/setting.ts';

const DEFAULT_FS = 'fs.defaultFS';

/** They count downwards, apart from the sessions of users' code, whose hosts' logs are shown. */
let lastSession = 0;

/** The remote file systems of one session. Nothing is looked for or started before a path needs it. */
export class Remotes implements Connections {
  readonly properties: Map<string, string>;
  /** No server is asked, as when scripts that nobody has read are checked. */
  isSealed = false;
  whileWaiting: Connections['whileWaiting'];
  private readonly setting: Pick<Setting, 'session' | 'cwd' | 'env' | 'properties'>;
  private readonly hosts: Partial<Record<Service, Host>> = {};
  private hasReadSite = false;
  private downloads: string | undefined;
  private downloaded = 0;

  constructor(setting: Pick<Setting, 'cwd' | 'env'> & Pick<Remotes, 'properties'>) {
    this.setting = { ...setting, session: --lastSession };
    this.properties = setting.properties;
  }

  hostOf(service: Service): Host | undefined {
    if (this.isSealed) return undefined;
    this.hosts[service] ??= (service === 's3' ? s3Host : hdfsHost)(this.setting);
    return this.hosts[service];
  }

  /** The user's folder on the default file system, unless that is this machine's. */
  home(): string | undefined {
    const { properties } = this;
    if (this.hasReadSite && !properties.has(DEFAULT_FS) && !properties.has('fs.default.name')) return undefined;
    const defaultFs = siteDefaultFs(this.setting.env, properties);
    const home = homeOn(defaultFs);
    this.hasReadSite = true;
    // Users' Java code finds it there.
    if (home !== undefined && defaultFs !== undefined) properties.set(DEFAULT_FS, defaultFs);
    return home;
  }

  /** The path itself, or that of a copy which lasts as long as the session. */
  onThisMachine(path: string): string {
    if (!isRemote(path)) return path;
    this.downloads ??= temporaryFolder('trotter-files-');
    const local = join(this.downloads, String(++this.downloaded), basename(path));
    copy(path, local);
    return local;
  }

  close(): void {
    closeHosts(this.setting.session);
    if (this.downloads !== undefined) remove(this.downloads);
    this.downloads = undefined;
  }
}

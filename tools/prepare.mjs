// Builds after an install, and works around two faults of npm's global install from git.
import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';

const { npm_config_global, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_: fromGit } = process.env;

/**
 * npm sets the package's folder aside, with the dependencies that it has unpacked there, and links that place to its
 * temporary clone. It then deletes both the folder and the clone.
 */
function restorePlace() {
  const packages = join(npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const place = join(packages, npm_package_name);
  if (!fs.existsSync(place) || !fs.lstatSync(place).isSymbolicLink()) return;
  if (fs.realpathSync(place) !== fs.realpathSync('.')) return;
  const setAside = fs.readdirSync(packages).find((name) => name.startsWith(`.${npm_package_name}-`));
  fs.unlinkSync(place);
  if (setAside === undefined) fs.mkdirSync(place);
  else fs.renameSync(join(packages, setAside), place);
  // Dependencies that were still arriving went through the link.
  if (fs.existsSync('node_modules')) fs.cpSync('node_modules', join(place, 'node_modules'), { recursive: true });
}

if (npm_config_global === 'true' && fromGit) {
  restorePlace();
  // npm leaves out the tools that the build needs.
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
execSync('npm run build', { stdio: 'inherit' });

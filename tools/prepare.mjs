// Builds after an install, and works around two faults of npm's global install from git.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { npm_config_global, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_: fromGit } = process.env;

if (npm_config_global === 'true' && fromGit) {
  // It leaves out the tools that the build needs.
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
  // It links the package's place to its temporary clone, unpacks the package there, and deletes the clone.
  const place = join(
    npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    npm_package_name,
  );
  if (existsSync(place) && lstatSync(place).isSymbolicLink() && realpathSync(place) === realpathSync('.')) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
execSync('npm run build', { stdio: 'inherit' });

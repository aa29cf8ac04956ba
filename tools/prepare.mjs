// Builds after an install. For a global install from git, npm runs this without the tools that the build needs.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/tsx')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
execSync('npm run build', { stdio: 'inherit' });

/** Anyone can leave a file in a shared folder above the working directory, so one that a search finds there is not trusted. */
import { fs } from '../node-modules.js';

const ROOT = 0;

/** Whether the file, or the link that leads to it, belongs to someone other than this user and root. */
export function belongsToAnother(file: string): boolean {
  const user = process.geteuid?.();
  // Windows has no numbers for its users.
  if (user === undefined) return false;
  // Under sudo, the files of whoever ran it are still their own.
  const trusted = [user, ROOT, user === ROOT ? Number(process.env.SUDO_UID ?? ROOT) : user];
  return [fs.lstatSync(file), fs.statSync(file)].some(({ uid }) => !trusted.includes(uid));
}

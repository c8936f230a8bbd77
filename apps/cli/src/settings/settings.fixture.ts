import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from '../cli.fixture.js';

/** Writes text or bytes as they are, and anything else as JSON. */
export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
}

/** A scratch home and project with these settings files. */
export function configured({ user, project } = {}) {
  const place = scratch();
  const userFile = join(place.home, 'settings.json');
  const projectFile = join(place.project, '.holdfast', 'settings.json');

  if (user) put(userFile, user);
  if (project) put(projectFile, project);
  return { ...place, userFile, projectFile };
}

/** The settings of a provider that is this loopback server. */
export const providerAt = ({ origin }, rest = {}) => ({ type: 'openai-compatible', baseUrl: `${origin}/v1`, ...rest });

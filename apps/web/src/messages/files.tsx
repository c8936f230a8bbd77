import type { IFilePart, TContentPart } from '@holdfast/interface/model';
import { toBase64 } from '@holdfast/interface/session';
import { type ReactNode, useCallback } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { Problem, useAction } from '../ui/action.js';
import { Icon } from '../ui/icon.js';
import { useLoaded } from '../ui/use-loaded.js';

const PICTURE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

function Picture({ file: { hash, mediaType, name } }: { file: IFilePart }): ReactNode {
  const session = useCurrentSession();
  const { value, error } = useLoaded(useCallback(() => session.readBlob(hash).then(toBase64), [session, hash]));

  if (value === undefined) return <Problem error={error} />;
  return <img className="picture" src={`data:${mediaType};base64,${value}`} alt={name ?? 'Attached'} />;
}

function Download({ file: { hash, name = 'file' } }: { file: IFilePart }): ReactNode {
  const session = useCurrentSession();
  const action = useAction();

  async function download(): Promise<void> {
    // Without its own type, an HTML or SVG file cannot run as a page of this server.
    const blob = new Blob([new Uint8Array(await session.readBlob(hash))], { type: 'application/octet-stream' });
    const href = URL.createObjectURL(blob);

    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <>
      <button type="button" className="chip" title="Download" onClick={() => action.run(download)}>
        <Icon name="paperclip" />
        <span className="clip">{name}</span>
      </button>
      <Problem error={action.error} />
    </>
  );
}

/** The files among a message's parts. Pictures are shown, and the rest can be downloaded. */
export function Files({ content }: { content: readonly TContentPart[] }): ReactNode {
  const files = new Map(content.flatMap((part) => (part.type === 'file' ? [[part.hash + part.name, part]] : [])));
  if (files.size === 0) return null;

  return (
    <div className="row wrap">
      {[...files].map(([key, file]) =>
        PICTURE_TYPE.test(file.mediaType) ? <Picture key={key} file={file} /> : <Download key={key} file={file} />,
      )}
    </div>
  );
}

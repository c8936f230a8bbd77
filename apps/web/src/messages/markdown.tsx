import './markdown.css';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Boundary } from '../ui/boundary.js';
import { Code, CodeBox } from '../ui/code.js';

const PLUGINS = [remarkGfm];

/** Only a whole address becomes a link, so that text cannot steer this page. */
function Link({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;

  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would send whatever the model put in its address to another host.
  img: ({ src, alt }) => <Link href={src}>[Image{alt && `: ${alt}`}]</Link>,
  input: ({ checked }) => <input type="checkbox" checked={checked} aria-label="Done" disabled />,
  pre: CodeBox,
};

/** A model's text. HTML in it stays text, and nothing in it loads by itself. */
export const Markdown = memo(({ text }: { text: string }) => (
  <div className="markdown">
    <Boundary fallback={() => <Code text={text} />}>
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </Boundary>
  </div>
));

import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';

const NEAR_END_PIXELS = 48;

interface IStickToEnd {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  isAtEnd: boolean;
  goToEnd(): void;
}

/** Keeps a scroller at its end while the content grows, until the reader scrolls up. */
export function useStickToEnd(): IStickToEnd {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [isAtEnd, setAtEnd] = useState(true);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;

    let isStuck = true;
    let last = { top: 0, height: 0 };

    const onScroll = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = box;
      // Measuring rows also moves the scroller, but by no more than it shrinks the content.
      const hasLeft = last.top - top > Math.max(0, last.height - height) + 1;

      isStuck = height - top - clientHeight < NEAR_END_PIXELS || (isStuck && !hasLeft);
      last = { top, height };
      setAtEnd(isStuck);
    };

    const observer = new ResizeObserver(() => isStuck && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box);
    observer.observe(content.current);
    box.addEventListener('scroll', onScroll);

    return () => {
      observer.disconnect();
      box.removeEventListener('scroll', onScroll);
    };
  }, []);

  const goToEnd = useCallback(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  return { scroller, content, isAtEnd, goToEnd };
}

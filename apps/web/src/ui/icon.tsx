import type { ComponentProps, ReactNode } from 'react';

const PATHS = {
  anchor: 'M12 8v13M8.5 11h7M4 13c0 4.5 3.5 8 8 8s8-3.5 8-8M12 3a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
  back: 'm14 6-6 6 6 6',
  close: 'm6 6 12 12M18 6 6 18',
  down: 'M12 5v14m-6-6 6 6 6-6',
  edit: 'm4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  forward: 'm10 6 6 6-6 6',
  history: 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2',
  layers: 'm12 4 9 5-9 5-9-5zM3 14.5l9 5 9-5',
  menu: 'M4 7h16M4 12h16M4 17h16',
  more: 'M5 11.5v1M12 11.5v1M19 11.5v1',
  paperclip: 'M17 8v8a5 5 0 0 1-10 0V6.5a3.5 3.5 0 0 1 7 0V16a2 2 0 0 1-4 0V8',
  plus: 'M12 5v14M5 12h14',
  stop: 'M7 7h10v10H7z',
  up: 'M12 19V5m-6 6 6-6 6 6',
};

/** A decorative icon. */
export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === 'stop' ? 'currentColor' : undefined} />
    </svg>
  );
}

interface IIconButtonProps extends ComponentProps<'button'> {
  icon: keyof typeof PATHS;
  label: string;
}

/** A button that shows only an icon. Its label is its name and its tooltip. */
export function IconButton({ icon, label, className = '', ...rest }: IIconButtonProps): ReactNode {
  return (
    <button type="button" className={`button icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Holdfast's mark. */
export function Logo(): ReactNode {
  return (
    <span className="logo">
      <Icon name="anchor" />
    </span>
  );
}

import { Component, type ReactNode } from 'react';

interface IProps {
  fallback(error: unknown): ReactNode;
  children: ReactNode;
}

interface IState {
  failure?: { error: unknown };
}

/** Shows a fallback in place of children that throw while they render. React logs the error. */
export class Boundary extends Component<IProps, IState> {
  override state: IState = {};

  static getDerivedStateFromError(error: unknown): IState {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    return failure ? this.props.fallback(failure.error) : this.props.children;
  }
}

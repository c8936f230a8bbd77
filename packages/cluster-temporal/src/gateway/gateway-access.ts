import type { IAccessPolicy } from '@holdfast/interface/host';
import { createError, type ICaller, type TCan } from '@holdfast/interface/session';
import type { ICluster } from '../cluster.js';

/** Applies the app's `can` to what a gateway answers without a worker. */
export class GatewayAccess {
  constructor(
    private readonly cluster: ICluster,
    private readonly getCan: () => TCan | undefined,
  ) {}

  get hasCan(): boolean {
    return this.getCan() !== undefined;
  }

  /** The policy for one request. Throws `forbidden` if the workers' app has a `can` and this gateway has none. */
  async policyFor(caller: ICaller | undefined): Promise<IAccessPolicy> {
    const { requirements, reportRepeated } = this.cluster;
    const can = this.getCan();

    // Read each time, because a worker that has one may start after this gateway.
    if (!can && caller && !caller.isSession && (await requirements.isCanRequired())) {
      const message = "This cluster's workers have a `can`, and this host has none. Give it the same `can`.";
      const error = createError('forbidden', message);
      reportRepeated(error);
      throw error;
    }
    return { can, report: reportRepeated };
  }
}

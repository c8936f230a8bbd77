import { disconnectedError, type EndSignal } from '@holdfast/transport/carrier';

/** Ends a response's body when `cut` comes, and makes it come once more than `backlogBytes` wait for the client. */
export function bounded(response: Response, backlogBytes: number, cut: EndSignal): Response {
  if (!response.body) return response;

  const backlog = new TransformStream<Uint8Array, Uint8Array>(
    {
      start: (controller) => void cut.wait(() => controller.terminate()),

      transform(chunk, controller): void {
        controller.enqueue(chunk);
        if ((controller.desiredSize ?? 0) <= 0) cut.end(disconnectedError('the client reads too slowly'));
      },
    },
    undefined,
    new ByteLengthQueuingStrategy({ highWaterMark: backlogBytes }),
  );

  return new Response(response.body.pipeThrough(backlog), response);
}

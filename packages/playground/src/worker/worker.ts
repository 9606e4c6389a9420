/** The Web Worker: it answers the page's questions in the order in which they come. */
import type { Answer, Question } from '../protocol.js';
import { Workspace } from './workspace.js';

const workspace = new Workspace();

async function answer({ kind, argument }: Question): Promise<Answer> {
  try {
    return { value: await workspace[kind](argument as never) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

/** A question that waits for its tool to load must not be overtaken. */
let previous = Promise.resolve();

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  previous = previous.then(async () => postMessage(await answer(data)));
});

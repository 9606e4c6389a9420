/** The Web Worker: it answers the page's questions in the order in which they come. */
import type { Answer, Question } from '../protocol.js';
import { Workspace } from './workspace.js';

const workspace = new Workspace();

function answer({ kind, argument }: Question): Answer {
  try {
    return { value: workspace[kind](argument as never) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<Question>) => postMessage(answer(data)));

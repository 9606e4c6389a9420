/** One buffer after a launch, as a table or as a picture. */
import { type Child, counted, element, fill, remainderOf } from '../page/elements.js';
import type { ShownBuffer } from '../protocol.js';

const COLUMNS = 8;

export function bufferCard(buffer: ShownBuffer, index: number): HTMLElement {
  const body = element('div', 'contents', tableOf(buffer));
  const choices = Object.entries({ Table: tableOf, Picture: pictureOf }).map(([label, draw]) => {
    const radio = Object.assign(element('input'), { type: 'radio', name: `buffer${index}`, checked: draw === tableOf });
    radio.addEventListener('change', () => fill(body, draw(buffer)));
    return element('label', '', [radio, label]);
  });
  const { name, type, values } = buffer;
  return element('section', 'card neutral buffer', [
    element('header', '', [
      element('h3', '', [name]),
      element('p', '', [`${counted(values.total, 'value')} of ${type}`]),
      Object.assign(element('div', 'segments', choices), { role: 'radiogroup', ariaLabel: `Show ${name} as` }),
    ]),
    Object.assign(body, { tabIndex: 0 }),
  ]);
}

function tableOf({ values }: ShownBuffer): Child[] {
  const rows = Array.from({ length: Math.ceil(values.items.length / COLUMNS) }, (_, row) => {
    const cells = values.items.slice(row * COLUMNS, (row + 1) * COLUMNS).map((value) => element('td', '', [value]));
    return element('tr', '', [Object.assign(element('th', '', [`[${row * COLUMNS}]`]), { scope: 'row' }), ...cells]);
  });
  return [element('table', '', rows), remainderOf(values, 'value')];
}

function pictureOf({ name, picture: { width, height, rgba, least, most, complete } }: ShownBuffer): Child[] {
  const canvas = Object.assign(element('canvas'), { width, height, role: 'img', ariaLabel: `${name} as a picture` });
  canvas.getContext('2d')!.putImageData(new ImageData(rgba, width, height), 0, 0);
  const [black, white] = [least, most].map((value) => Number(value.toPrecision(6)));
  const size = `${width} × ${height}${complete ? '' : ', the start of the buffer'}`;
  return [
    canvas,
    element('p', 'aside', [`${size}. Black is ${black}, white is ${white}, and magenta is not a number.`]),
  ];
}

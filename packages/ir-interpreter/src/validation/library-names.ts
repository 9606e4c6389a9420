/** The functions of C and C++ that compilers know by name, and so may fold, replace or give attributes to. */

const FAMILIES: readonly RegExp[] = [
  /^v?(f|s|sn)?i?(printf|scanf)$/,
  /^(f?puts|f?putc|putchar|fwrite|fread)$/,
  /^(st[rp]n?|mem|wcs)[a-z]+$/,
  /^(bcopy|bzero|l{0,2}abs|ato(i|l|ll)|isascii|isdigit|toascii|f[fl]sl{0,2}|exit)$/,
  /^(a?(sin|cos|tan)h?|sincos|cbrt|erf|exp10|expm1|log1p|logb|fdim|remquo|remainder|roundeven|cabs|nan)[fl]?$/,
  /^Z[nd][awl]/,
];

/** Underscores in front, and the `_chk` of a fortified function, make no difference. */
export function isKnownToCompilers(name: string): boolean {
  const plain = name.replace(/^_+|_chk$/g, '');
  return FAMILIES.some((family) => family.test(plain));
}

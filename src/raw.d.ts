/** The bundlers inline a file imported with `?raw` as one string. */
declare module "*?raw" {
  const text: string;
  export default text;
}

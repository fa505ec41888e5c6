// An import that ends in `?raw` gives a file's text.
declare module '*?raw' {
  const text: string;
  export default text;
}

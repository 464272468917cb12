/** The bundler gives the address at which it serves the file. */
declare module "*.woff2" {
  const url: string;
  export default url;
}

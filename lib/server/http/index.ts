export { ApiError, badRequest, forbidden, notFound } from "./api-error";
export { decodeCursor, encodeCursor, toPage } from "./paging";
export { readBody } from "./read-body";
export { type RouteHandler, type RouteSpec, route } from "./route";
export { originOf, publicUrl } from "./site";

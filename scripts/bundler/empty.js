// Stands in for Node's modules, which the image codecs mention in branches that a browser never takes.
export default {};

exports.read = function () {};

module.exports.slug = () => {
  exports.read();
};

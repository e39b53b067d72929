// The functions that binding.c calls. index.js puts their bodies on the module.
mergeInto(LibraryManager.library, {
  web_read_file: function (user, path, bytes, size) {
    return Module["readFile"](path, bytes, size);
  },
  web_reject_arguments: function (message) {
    Module["rejectArguments"](message);
  },

  // No file exists (44 is ENOENT). Emscripten's own stubs say that every file does.
  __syscall_open: function () {
    return -44;
  },
  __syscall_stat64: function () {
    return -44;
  },
});

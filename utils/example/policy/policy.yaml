rules:
  - name: handlers-never-run-a-shell
    from: ["http::*Handler::handle"]
    forbid: [system, popen]
    except-through: ["audit::run"]
  - name: admin-opens-no-pipe
    from: http::AdminHandler::handle
    forbid: popen
  - name: never-replaces-itself
    forbid: ["exec*"]

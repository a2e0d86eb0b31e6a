# POSIX and Linux, as glibc names them. docs/models.md describes the format.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  # Memory. A mapping may be placed where the first argument points.
  - names: mmap mmap64
    effects: return new; return arg0
  - names: mremap
    effects: return new; return arg0; return arg4
  - names: sbrk
    effects: "@program_break = new; return @program_break[]"
  - names: munmap mprotect msync madvise posix_madvise mlock munlock mlockall
      munlockall mincore brk getpagesize shm_open shm_unlink memfd_create

  # A short message may carry pointers through any descriptor. Once the program
  # has made a pipe, of which it has both ends, so may any other.
  - names: pipe pipe2 socketpair
    effects: "@pipe_buffer = new"
  - names: write send sendto
    effects:
      - if words(arg2, 8) @pipe = *arg1[1 word]
      - copy(@pipe_buffer, arg1, arg2)
  - names: read recv recvfrom __read_chk __recv_chk __recvfrom_chk
    effects:
      - if words(arg2, 8) *arg1[1 word] = @pipe
      - copy(arg1, @pipe_buffer, arg2)
  # An iovec starts with its buffer, and a msghdr has its iovecs at word 2.
  - names: writev
    effects: copy(@pipe_buffer, *arg1[2 words], 0)
  - names: readv
    effects: copy(*arg1[2 words], @pipe_buffer, 0)
  - names: sendmsg
    effects: copy(@pipe_buffer, *(*(arg1 + 2 words))[2 words], 0)
  - names: recvmsg
    effects: copy(*(*(arg1 + 2 words))[2 words], @pipe_buffer, 0)
  - names: eventfd_write
    effects: "@pipe = arg1"
  - names: eventfd_read
    effects: "*arg1 = @pipe"
  - names: epoll_ctl
    effects: "@epoll = *arg3[]"
  - names: epoll_wait epoll_pwait epoll_pwait2
    effects: "*arg1[] = @epoll"

  # Files and sockets.
  - names: open open64 openat openat64 __open_2 __open64_2 __openat_2
      __openat64_2 creat creat64 close close_range closefrom dup dup2 dup3
      fcntl fcntl64 ioctl flock lockf lockf64 lseek lseek64 pread pread64
      __pread_chk __pread64_chk pwrite pwrite64 preadv preadv64
      pwritev pwritev64 sendfile sendfile64 splice copy_file_range fsync
      fdatasync sync truncate truncate64 ftruncate ftruncate64 fallocate
      fallocate64 posix_fallocate posix_fallocate64 posix_fadvise
      posix_fadvise64 stat stat64 fstat fstat64 lstat lstat64 fstatat fstatat64
      statx __xstat __xstat64 __fxstat __fxstat64 __lxstat __lxstat64 statfs
      statfs64 fstatfs fstatfs64 statvfs statvfs64 fstatvfs fstatvfs64 access
      faccessat chmod fchmod fchmodat chown fchown lchown fchownat umask link
      linkat symlink symlinkat readlink readlinkat __readlink_chk unlink
      unlinkat renameat mkdir mkdirat rmdir mkfifo mknod chdir fchdir chroot
      utime utimes futimes futimens utimensat mkstemp mkstemp64 mkstemps
      mkstemps64 mkostemp mkostemp64 opendir fdopendir closedir readdir
      readdir64 rewinddir seekdir telldir dirfd alphasort alphasort64
      versionsort versionsort64 pathconf fpathconf isatty ttyname tcgetattr
      tcsetattr tcflush tcdrain cfmakeraw cfsetispeed cfsetospeed
      select pselect __fdelt_chk __fdelt_warn poll ppoll __poll_chk
      epoll_create
      epoll_create1 eventfd timerfd_create
      timerfd_settime timerfd_gettime inotify_init inotify_init1
      inotify_add_watch inotify_rm_watch socket bind listen accept
      accept4 connect shutdown
      __cmsg_nxthdr getsockopt setsockopt getsockname getpeername sockatmark
      getaddrinfo freeaddrinfo gai_strerror getnameinfo gethostname
      gethostbyname getservbyname getifaddrs freeifaddrs if_nametoindex
      __h_errno_location inet_addr inet_aton inet_ntoa inet_pton htons htonl
      ntohs ntohl in6addr_any in6addr_loopback
  - names: mkdtemp mktemp
    effects: return arg0
  - names: getcwd __getcwd_chk
    effects: return arg0; return new
  - names: realpath __realpath_chk
    effects: return arg1; return new
  - names: canonicalize_file_name get_current_dir_name
    effects: return new
  - names: if_indextoname
    effects: return arg1
  - names: inet_ntop
    effects: return arg2
  - names: scandir scandir64
    effects: call arg2(_); call arg3(_, _); *arg1 = new
  - names: ftw ftw64
    effects: call arg1(_, _, _)
  - names: nftw nftw64
    effects: call arg1(_, _, _, _)

  # Processes, users, clocks and text.
  - names: fork vfork daemon execl execle execlp execv execve execvp execvpe
      fexecve posix_spawn posix_spawnp posix_spawn_file_actions_*
      posix_spawnattr_* wait waitpid waitid wait3 wait4 getpid getppid gettid
      getpgid getpgrp setpgid getsid setsid getuid geteuid getgid getegid setuid
      seteuid setgid setegid getgroups setgroups getlogin getpwnam getpwuid
      getpwnam_r getpwuid_r getgrnam getgrgid getgrnam_r getgrgid_r getrlimit
      getrlimit64 setrlimit setrlimit64 getrusage getpriority setpriority nice
      __sysconf gnu_get_libc_{version,release} gnu_dev_{makedev,major,minor}
      sysconf confstr uname sysinfo get_nprocs getloadavg getrandom getentropy
      sched_yield sched_getcpu sched_getaffinity sched_setaffinity
      sched_get_priority_min sched_get_priority_max __sched_cpucount
      times gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep
      sleep usleep pause alarm getitimer setitimer
      openlog closelog syslog vsyslog __syslog_chk __vsyslog_chk setlogmask
      getopt __posix_getopt getopt_long getopt_long_only optarg optind opterr
      optopt fnmatch regcomp regexec regerror regfree backtrace
      backtrace_symbols backtrace_symbols_fd
  - names: clone
    effects: call arg0(arg3)

  # These system calls keep and call nothing. Facts do not name the processor,
  # so a number is listed only if that is true of it on both.
  #                   x86-64  AArch64    on the other, the number is
  #   futex             202      98      accept, getrusage
  #   futex_waitv       449     449
  #   gettid            186     178      msgget, query_module
  #   getpid             39     172      umount2, iopl
  #   getppid           110     173      timer_settime, ioperm
  #   getrandom         318     278      unused, vmsplice
  #   membarrier        324     283      unused, timerfd_create
  #   getcpu            309     168      unused, swapoff
  #   sched_yield        24     124      dup3, getsid
  #   clock_gettime     228     113      mlock, setreuid
  #   rt_sigprocmask     14     135      removexattr, personality
  #   memfd_create      319     279      unused, move_pages
  - names: syscall
    effects: if arg0 not in (202, 98, 449, 186, 178, 39, 172, 110, 173, 318, 278,
      324, 283, 309, 168, 24, 124, 228, 113, 14, 135, 319, 279)
      { escape varargs; return external }

  # The kernel passes three arguments to every handler. A siginfo_t has the
  # sender's value at byte 24.
  - names: signal __sysv_signal sysv_signal bsd_signal sigset
    effects: |
      @signal_handler = arg1; return @signal_handler
      call arg1(_, new, new)
  - names: sigaction
    effects: |
      @signal_handler = *arg1; *arg2 = @signal_handler
      info = new; *(info + 24) = @signal_value
      call (*arg1)(_, info, new)
  # The value escapes as well, for sigwaitinfo and its kin.
  - names: sigqueue pthread_sigqueue
    effects: "@signal_value = arg2; escape arg2"
  # These take a sigevent, which has a value and perhaps a function.
  - names: timer_create mq_notify aio_read{,64} aio_write{,64} aio_fsync{,64}
      lio_listio{,64} getaddrinfo_a
    effects: escape varargs; @signal_value = external
  - names: raise kill killpg pthread_kill sigemptyset sigfillset sigaddset
      sigdelset sigismember sigprocmask pthread_sigmask sigpending sigsuspend
      sigwait sigaltstack siginterrupt __libc_current_sigrtmin
      __libc_current_sigrtmax

  - names: makecontext
    effects: |
      _ = arg2; any = varargs
      call arg1(any, any, any, any, any, any, any, any, any, any, any, any)
  - names: getcontext setcontext swapcontext

  # Threads. The first call admits a start routine that returns nothing.
  - names: pthread_create
    effects: call arg2(arg3); @thread_result = call arg2(arg3)
  - names: pthread_exit
    effects: "@thread_result = arg0"
  - names: pthread_join pthread_tryjoin_np pthread_timedjoin_np
      pthread_clockjoin_np
    effects: "*arg1 = @thread_result"
  - names: thrd_create
    effects: call arg1(arg2)
  - names: pthread_once call_once
    effects: call arg1()
  - names: pthread_atfork __register_atfork
    effects: call arg0(); call arg1(); call arg2()
  - names: pthread_key_create __pthread_key_create tss_create
    effects: call arg1(@thread_specific)
  - names: pthread_setspecific tss_set
    effects: "@thread_specific = arg1"
  - names: pthread_getspecific tss_get
    effects: return @thread_specific
  - names: pthread_self pthread_equal pthread_detach pthread_cancel
      pthread_testcancel pthread_setcancelstate pthread_setcanceltype
      pthread_key_delete pthread_setname_np pthread_getname_np
      pthread_setaffinity_np pthread_getaffinity_np pthread_setschedparam
      pthread_getschedparam pthread_getattr_np pthread_attr_* pthread_mutex_*
      pthread_mutexattr_* pthread_cond_* pthread_condattr_* pthread_rwlock_*
      pthread_rwlockattr_* pthread_spin_* pthread_barrier_*
      pthread_barrierattr_* __pthread_register_cancel
      __pthread_unregister_cancel __pthread_unwind_next sem_init sem_destroy
      sem_open sem_close sem_unlink sem_post sem_wait sem_trywait sem_timedwait
      sem_clockwait sem_getvalue thrd_join thrd_detach thrd_exit thrd_current
      thrd_equal thrd_sleep thrd_yield mtx_init mtx_destroy mtx_lock mtx_trylock
      mtx_timedlock mtx_unlock cnd_init cnd_destroy cnd_signal cnd_broadcast
      cnd_wait cnd_timedwait tss_delete

  # The loader.
  - names: dlsym dlvsym
    looks-up-symbols: true
  - names: dlopen dlmopen dlclose dlerror
  - names: dl_iterate_phdr
    effects: call arg0(new, _, arg1)

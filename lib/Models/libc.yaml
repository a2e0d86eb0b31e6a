# The C library, as glibc names it. docs/models.md describes the format.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  # Memory.
  - names: malloc calloc aligned_alloc memalign valloc pvalloc
      strdup strndup __strdup __strndup wcsdup
    effects: return new
  - names: realloc reallocarray
    effects: return new; return arg0
  - names: posix_memalign
    effects: "*arg0 = new"
  - names: free free_sized free_aligned_sized malloc_usable_size malloc_trim
      mallopt mallinfo mallinfo2 malloc_stats bzero explicit_bzero
      __explicit_bzero_chk memcmp bcmp __memcmpeq
  - names: memcpy memmove __memcpy_chk __memmove_chk
    effects: copy(arg0, arg1, arg2); return arg0
  - names: mempcpy __mempcpy __mempcpy_chk
    effects: copy(arg0, arg1, arg2); return arg0[]
  - names: memccpy
    effects: copy(arg0, arg1, arg3); return arg0[]
  - names: bcopy
    effects: copy(arg1, arg0, arg2)

  # The generic functions of libatomic, whose first argument is the size.
  - names: __atomic_load
    effects: copy(arg2, arg1, arg0)
  - names: __atomic_store
    effects: copy(arg1, arg2, arg0)
  - names: __atomic_exchange
    effects: copy(arg3, arg1, arg0); copy(arg1, arg2, arg0)
  - names: __atomic_compare_exchange
    effects: copy(arg2, arg1, arg0); copy(arg1, arg3, arg0)
  - names: __atomic_is_lock_free

  # Text holds no pointers, but a pointer to text may lead back to its owner.
  - names: memset __memset_chk strcpy strncpy strcat strncat __strcpy_chk
      __strncpy_chk __strcat_chk __strncat_chk wcscpy wcsncpy wcscat wcsncat
      wmemcpy wmemmove wmemset __wcscpy_chk __wcsncpy_chk __wcscat_chk
      __wcsncat_chk __wmemcpy_chk __wmemmove_chk __wmemset_chk fgets
      fgets_unlocked __fgets_chk __fgets_unlocked_chk fgetws tmpnam
    effects: return arg0
  - names: memchr memrchr rawmemchr memmem strchr strrchr strchrnul strstr
      strcasestr strpbrk index rindex stpcpy stpncpy __stpcpy_chk __stpncpy_chk
      wcschr wcsrchr wcsstr wcspbrk wmemchr wcpcpy wcpncpy strptime basename
      __xpg_basename dirname
    effects: return arg0[]
  - names: strtok
    effects: "@strtok = arg0; return @strtok[]"
  - names: strtok_r __strtok_r wcstok
    effects: "*arg2 = arg0[]; return (*arg2)[]"
  - names: strsep
    effects: "*arg0 = (*arg0)[]; return *arg0"
  - names: strtol strtoll strtoul strtoull strtoq strtouq strtoimax strtoumax
      strtod strtof strtold strtol_l strtoll_l strtoul_l strtoull_l strtod_l
      strtof_l strtold_l wcstol wcstoll wcstoul wcstoull wcstod wcstof wcstold
      __isoc23_strto* __isoc23_wcsto*
    effects: "*arg1 = arg0[]"
  - names: strerror_r gmtime_r localtime_r asctime_r ctime_r
    effects: return arg1
  - names: asprintf vasprintf __asprintf_chk __vasprintf_chk getline getdelim
      __getdelim
    effects: "*arg0 = new"
  - names: strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strxfrm
      strverscmp strspn strcspn strlcpy strlcat strerror strsignal
      __xpg_strerror_r wcslen wcsnlen wcscmp wcsncmp wcscasecmp wcsncasecmp
      wcscoll wcsxfrm wcsspn wcscspn wmemcmp wcwidth wcswidth mblen mbrlen
      mbtowc mbrtowc wctomb wcrtomb mbstowcs wcstombs mbsrtowcs wcsrtombs
      mbsnrtowcs wcsnrtombs mbsinit btowc wctob __mbstowcs_chk __wcstombs_chk
      __wcrtomb_chk atoi atol atoll atof
      isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint
      ispunct isspace isupper isxdigit tolower toupper toascii iswalnum iswalpha
      iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct iswspace
      iswupper iswxdigit iswctype wctype towlower towupper __ctype_b_loc
      __ctype_tolower_loc __ctype_toupper_loc __ctype_get_mb_cur_max
      setlocale localeconv newlocale duplocale freelocale uselocale nl_langinfo
      gettext dgettext dcgettext ngettext dngettext dcngettext textdomain
      bindtextdomain bind_textdomain_codeset iconv iconv_open iconv_close

  # A FILE that no other process can open stands for its contents.
  - names: tmpfile tmpfile64
    effects: return new
  - names: fmemopen
    effects: return arg0; return new
  - names: open_memstream
    effects: contents = new; *arg0 = contents; return contents
  - names: fwrite fwrite_unlocked
    effects: copy(arg3, arg0, 0)
  - names: fread fread_unlocked
    effects: copy(arg0, arg3, 0)
  - names: __fread_chk __fread_unlocked_chk
    effects: copy(arg0, arg4, 0)

  # Other files hold no pointers, and their FILE is an opaque handle.
  - names: printf fprintf sprintf snprintf dprintf vprintf vfprintf vsprintf
      vsnprintf vdprintf wprintf fwprintf swprintf vwprintf vfwprintf vswprintf
      __printf_chk __fprintf_chk __sprintf_chk __snprintf_chk __dprintf_chk
      __vprintf_chk __vfprintf_chk __vsprintf_chk __vsnprintf_chk __vdprintf_chk
      __wprintf_chk __fwprintf_chk __swprintf_chk __vfwprintf_chk
      __vswprintf_chk scanf fscanf sscanf vscanf vfscanf vsscanf swscanf
      __isoc99_*scanf __isoc23_*scanf
      fopen fopen64 freopen freopen64 fdopen popen pclose fclose fflush
      fflush_unlocked
      fgetc fgetc_unlocked getc getc_unlocked getchar getchar_unlocked ungetc
      fputc fputc_unlocked putc putc_unlocked putchar putchar_unlocked fputs
      fputs_unlocked puts fgetwc getwc ungetwc fputwc putwc fputws fwide __uflow
      __overflow _IO_getc _IO_putc fseek fseeko fseeko64 ftell ftello ftello64
      fgetpos fgetpos64 fsetpos fsetpos64 rewind feof feof_unlocked ferror
      ferror_unlocked clearerr clearerr_unlocked fileno fileno_unlocked setbuf
      setbuffer setlinebuf setvbuf flockfile ftrylockfile funlockfile __fpending
      __fsetlocking perror remove rename stdin stdout stderr

  # The functions of a cookie arrive in memory, past the integer registers.
  - names: fopencookie
    effects: |
      _ = arg1
      function = varargs; function = *varargs[]
      call function(arg0, _, _)

  # Sorting and searching.
  - names: qsort
    effects: |
      copy(arg0[arg2], arg0[arg2], arg2)
      call arg3(arg0[arg2], arg0[arg2])
  - names: qsort_r
    effects: |
      copy(arg0[arg2], arg0[arg2], arg2)
      call arg3(arg0[arg2], arg0[arg2], arg4)
  - names: bsearch lfind
    effects: call arg4(arg0, arg1[arg3]); return arg1[arg3]
  # The root stands for every node of its tree. A node starts with its key.
  - names: tsearch
    effects: node = new; *node = arg0; *arg1 = node; call arg2(arg0, **arg1);
      return *arg1
  - names: tfind tdelete
    effects: call arg2(arg0, **arg1); return *arg1
  - names: twalk
    effects: call arg1(arg0, _, _)
  - names: twalk_r
    effects: call arg1(arg0, _, arg2)
  - names: tdestroy
    effects: call arg1(*arg0)

  # The life of the process.
  - names: atexit at_quick_exit __cxa_at_quick_exit
    effects: call arg0()
  - names: __cxa_atexit __cxa_thread_atexit __cxa_thread_atexit_impl
    effects: call arg0(arg1)
  - names: on_exit
    effects: call arg0(_, arg1)
  - names: exit _exit _Exit quick_exit abort __assert_fail __assert_perror_fail
      __assert __stack_chk_fail __stack_chk_guard __chk_fail __cxa_finalize
      __dso_handle __libc_single_threaded __errno_location system getenv
      secure_getenv setenv unsetenv putenv clearenv environ __environ
      program_invocation_name program_invocation_short_name __progname
      err errx verr verrx warn warnx vwarn vwarnx
      setjmp _setjmp sigsetjmp __sigsetjmp longjmp _longjmp siglongjmp
      __longjmp_chk

  # What the compiler calls to detect the processor, and for its sanitizers.
  - names: __cpu_indicator_init __cpu_model __cpu_features2 __ubsan_handle_*
      __ubsan_vptr_type_cache __asan_handle_no_return

  # Time and numbers.
  - names: time clock difftime mktime timegm gmtime localtime asctime ctime
      strftime wcsftime timespec_get tzset tzname timezone daylight
      rand rand_r srand random srandom drand48 lrand48 mrand48 srand48
      arc4random arc4random_buf arc4random_uniform abs labs llabs imaxabs div
      ldiv lldiv ffs ffsl ffsll fegetround fesetround feclearexcept fetestexcept
      feraiseexcept fegetenv fesetenv feholdexcept
      acos{,h}{,f,l} asin{,h}{,f,l} atan{,h,2}{,f,l} cos{,h}{,f,l}
      sin{,h,cos}{,f,l} tan{,h}{,f,l} exp{,2,10,m1}{,f,l}
      log{,2,10,1p,b}{,f,l} ilogb{,f,l} pow{,f,l} sqrt{,f,l} cbrt{,f,l}
      hypot{,f,l} erf{,c}{,f,l} lgamma{,f,l}{,_r} tgamma{,f,l} ceil{,f,l}
      floor{,f,l} trunc{,f,l} round{,f,l} lround{,f,l} llround{,f,l} rint{,f,l}
      lrint{,f,l} llrint{,f,l} nearbyint{,f,l} fmod{,f,l} remainder{,f,l}
      remquo{,f,l} fabs{,f,l} fdim{,f,l} fma{,x}{,f,l} fmin{,f,l} frexp{,f,l}
      ldexp{,f,l} modf{,f,l} scalb{n,ln}{,f,l} copysign{,f,l} nan{,f,l}
      next{after,toward}{,f,l} __fpclassify{,f,l} __isnan{,f,l} __isinf{,f,l}
      __finite{,f,l} __signbit{,f,l} __mul[sdx]c3 __div[sdx]c3

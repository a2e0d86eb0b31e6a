# The Itanium C++ ABI, and the parts of namespace std that libstdc++ and libc++
# name alike. docs/models.md describes the format.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  # operator new, new[], delete and delete[].
  - names: _Znwm _ZnwmRKSt9nothrow_t _ZnwmSt11align_val_t
      _ZnwmSt11align_val_tRKSt9nothrow_t
    effects: return new(arg0)
  - names: _Znam _ZnamRKSt9nothrow_t _ZnamSt11align_val_t
      _ZnamSt11align_val_tRKSt9nothrow_t
    effects: return new
  - names: _ZdlPv{,m}{,St11align_val_t}{,RKSt9nothrow_t}
      _ZdaPv{,m}{,St11align_val_t}{,RKSt9nothrow_t} _ZSt7nothrow
  - names: _ZSt15set_new_handlerPFvvE
    effects: call arg0(); @new_handler = arg0; return @new_handler
  - names: _ZSt15get_new_handlerv
    effects: return @new_handler

  # Any handler may catch any exception, so an exception_ptr need hold nothing.
  # A thrown pointer is caught as its value, not as the exception's address.
  - names: __cxa_allocate_exception
    effects: |
      exception = new; return exception
      if words(arg0, 1) @thrown_pointer = *exception
  # If nothing catches it, the terminate handler calls what(). If the program has
  # other unseen code, that may catch it, and the store makes it escape.
  - names: __cxa_throw __cxa_init_primary_exception
    effects: |
      @thrown = arg0
      *library = arg0
      call arg2(arg0)
      virtual arg0[1 word].2 words() of _ZTSSt9exception
  - names: __cxa_begin_catch __cxa_get_exception_ptr
    effects: return @thrown[]; return @thrown_pointer[]; return library
  - names: _ZSt13set_terminatePFvvE
    effects: |
      call arg0(); @terminate_handler = arg0
      return @terminate_handler; return external
  - names: _ZSt13get_terminatev
    effects: return @terminate_handler; return external
  - names: __cxa_free_exception __cxa_end_catch __cxa_rethrow
      __cxa_call_unexpected __cxa_call_terminate __cxa_current_exception_type
      __cxa_bad_cast __cxa_bad_typeid __cxa_throw_bad_array_new_length
      __cxa_pure_virtual __cxa_deleted_virtual __cxa_guard_acquire
      __cxa_guard_release __cxa_guard_abort __gxx_personality_v0
      __gcc_personality_v0 _Unwind_Resume _ZSt9terminatev
      _ZSt18uncaught_exceptionv _ZSt19uncaught_exceptionsv
      _ZSt17current_exceptionv _ZSt17rethrow_exception*
      _ZNSt16nested_exceptionD[012]Ev
  - names: __cxa_demangle
    effects: return arg1; return new

  # Run-time type information.
  - names: __dynamic_cast
    effects: return cast(arg0)
  - names: _ZTI* _ZTS* _ZTVN10__cxxabiv1*

  # The standard exceptions hold only text. The caller of a base constructor
  # (C2) replaces the vtable at once.
  - names: _ZNSt11logic_errorC1E* _ZNSt12domain_errorC1E*
      _ZNSt16invalid_argumentC1E* _ZNSt12length_errorC1E*
      _ZNSt12out_of_rangeC1E* _ZNSt13runtime_errorC1E* _ZNSt11range_errorC1E*
      _ZNSt14overflow_errorC1E* _ZNSt15underflow_errorC1E* _ZNSt9bad_allocC1Ev
      _ZNSt8bad_castC1Ev _ZNSt10bad_typeidC1Ev _ZNSt20bad_array_new_lengthC1Ev
    effects: vtable arg0
  - names: _ZNSt11logic_erroraS* _ZNSt13runtime_erroraS*
    effects: return arg0
  - names: _ZNSt9exceptionD* _ZNSt13bad_exceptionD* _ZNSt11logic_error[CD]*
      _ZNSt12domain_error[CD]* _ZNSt16invalid_argument[CD]*
      _ZNSt12length_error[CD]* _ZNSt12out_of_range[CD]*
      _ZNSt13runtime_error[CD]* _ZNSt11range_error[CD]*
      _ZNSt14overflow_error[CD]* _ZNSt15underflow_error[CD]*
      _ZNSt9bad_alloc[CD]* _ZNSt8bad_cast[CD]* _ZNSt10bad_typeid[CD]*
      _ZNSt20bad_array_new_length[CD]* _ZNKSt9exception4whatEv
      _ZNKSt13bad_exception4whatEv _ZNKSt11logic_error4whatEv
      _ZNKSt13runtime_error4whatEv _ZNKSt9bad_alloc4whatEv
      _ZNKSt8bad_cast4whatEv _ZNKSt10bad_typeid4whatEv
      _ZNKSt20bad_array_new_length4whatEv

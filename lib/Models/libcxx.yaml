# LLVM's C++ library on 64-bit targets, with its default ABI.
# docs/models.md describes the format.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  # Strings hold only text. These members return *this.
  - names: _ZNSt3__112basic_stringI[cw]NS_11char_traitsI[cw]EENS_9allocatorI[cw]EEE{aS,6append,6assign,6insert,7replace,5erase,17__assign_}*
      _ZNSt13exception_ptraSERKS_ _ZNSt3__16localeaSERKS0_
    effects: return arg0
  - names: _ZNSt3__112basic_stringI[cw]NS_11char_traitsI[cw]EENS_9allocatorI[cw]EEE*
      _ZNKSt3__112basic_stringI[cw]NS_11char_traitsI[cw]EENS_9allocatorI[cw]EEE*
      _ZNSt3__1plI[cw]NS_11char_traitsI[cw]EENS_9allocatorI[cw]EEE*
      _ZNSt3__19to_stringE? _ZNSt3__110to_wstringE?
      _ZNSt3__1[456]sto{i,l,ll,ul,ull,f,d,ld}E* _ZNSt3__112__next_primeEm
      _ZNSt3__113__hash_memoryEPKvm _ZNSt3__122__libcpp_verbose_abortEPKcz
      _ZNSt3__1??__throw_* _ZSt17__throw_bad_allocv _ZNSt13exception_ptr[CD]*
      _ZNSt13exception_ptr31__from_native_exception_pointerEPv
      _ZNSt3__112system_errorD* _ZNSt3__112future_errorD*
      _ZNSt3__112bad_weak_ptrD* _ZNSt3__117bad_function_callD*
  - names: _ZNSt3__18to_charsEPcS0_*
    effects: return arg0[]

  # Slot 4 of a shared_ptr's control block is __on_zero_shared_weak.
  - names: _ZNSt3__119__shared_weak_count14__release_weakEv
    effects: virtual arg0.4 words()
  - names: _ZNSt3__119__shared_weak_count4lockEv
    effects: return arg0
  - names: _ZNSt3__114__shared_countD[012]Ev _ZNSt3__119__shared_weak_countD[012]Ev
      _ZNKSt3__119__shared_weak_count13__get_deleterERKSt9type_info

  # Threads start through pthread_create, in inline code.
  - names: _ZNSt3__111__call_onceERVmPvPFvS2_E
    effects: call arg2(arg1)
  - names: _ZNSt3__16thread{4joinEv,6detachEv,D[12]Ev,20hardware_concurrencyEv}
      _ZNSt3__115__thread_struct[CD][12]Ev _ZNSt3__119__thread_local_dataEv
      _ZNSt3__111this_thread9sleep_for* _ZNSt3__15mutex*
      _ZNSt3__115recursive_mutex* _ZNSt3__111timed_mutex*
      _ZNSt3__121recursive_timed_mutex* _ZNSt3__119__shared_mutex_base*
      _ZNSt3__118condition_variable* _ZNSt3__16chrono12steady_clock3nowEv
      _ZNSt3__16chrono12system_clock* _ZNSt3__113random_device*
      _ZNSt3__112placeholders*

  # Slot 3 of error_category is default_error_condition.
  - names: _ZNSt3__115system_categoryEv _ZNSt3__116generic_categoryEv
      _ZNSt3__115future_categoryEv _ZNSt3__117iostream_categoryEv
    effects: return library
  - names: _ZNKSt3__114error_category23default_error_conditionEi
    effects: return arg0
  - names: _ZNKSt3__114error_category10equivalentEiRKNS_15error_conditionE
    effects: virtual arg0.3 words(_) of _ZTSNSt3__114error_categoryE
  - names: _ZNSt3__114error_categoryD[012]Ev
      _ZNKSt3__114error_category10equivalentERKNS_10error_codeEi

  # The program's own facets escape, so that unseen code calls their virtual
  # functions. No inline code reads a locale.
  - names: _ZNSt3__16locale14__install_ctorERKS0_PNS0_5facetEl
    effects: "@facet = arg2; escape arg2"
  - names: _ZNKSt3__16locale9use_facetERNS0_2idE
    effects: return library; return @facet
  - names: _ZNSt3__16locale7classicEv
    effects: return library
  - names: _ZNSt3__16locale[CD][12]E* _ZNSt3__16locale6globalERKS0_
      _ZNKSt3__16locale{4nameEv,9has_facetERNS0_2idE,eqERKS0_}
      _ZNSt3__15ctypeI[cw]E2idE _ZNSt3__17codecvtI*2idE
      _ZNSt3__18numpunctI[cw]E2idE

  # Any operation on a stream may call any virtual function of its buffer, which
  # an ios_base has at byte 40. Inline code sets it, and then calls clear.
  - names: _ZNSt3__18ios_base5clearEj _ZNSt3__18ios_base4moveERS0_
    effects:
      - buffer = *(arg0 + 40)
      # From imbue to overflow, in the order of <streambuf>.
      - &use-buffer |
        virtual buffer.2 words(_)
        virtual buffer.3 words(_, _)
        virtual buffer.4 words(_, _, _)
        virtual buffer.5 words(_, _, _)
        virtual buffer.6 words()
        virtual buffer.7 words()
        virtual buffer.8 words(_, _)
        virtual buffer.9 words()
        virtual buffer.10 words()
        virtual buffer.11 words(_)
        virtual buffer.12 words(_, _)
        virtual buffer.13 words(_)
  - names: _ZNSt3__18ios_base4initEPv
    effects: [buffer = arg1, "*(arg0 + 40) = buffer", *use-buffer]
  - names: _ZNSt3__13cinE _ZNSt3__14coutE _ZNSt3__14cerrE _ZNSt3__14clogE
      _ZNSt3__14wcinE _ZNSt3__15wcoutE _ZNSt3__15wcerrE _ZNSt3__15wclogE
    effects: stream = new; *stream[1 word] = library; return stream
  - names: _ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEElsEPKv
    effects: "@streamed = arg1; return arg0"
  - names: _ZNSt3__113basic_istreamIcNS_11char_traitsIcEEErsERPv
    effects: "*arg1 = @streamed; return arg0"
  - names: _ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5writeEPKcl
    effects: if words(arg2, 8) @streamed = *arg1[1 word]; return arg0
  - names: _ZNSt3__113basic_istreamIcNS_11char_traitsIcEEE4readEPcl
    effects: if words(arg2, 8) *arg1[1 word] = @streamed; return arg0
  - names: _ZNSt3__113basic_[io]streamIcNS_11char_traitsIcEEE{ls,rs}EPFRS3_S4_E
    effects: return call arg1(arg0)
  - names: _ZNSt3__113basic_[io]streamIcNS_11char_traitsIcEEE{ls,rs}EPFRNS_*
    effects: call arg1(arg0[1 word]); return arg0
  - names: _ZNSt3__113basic_[io]streamIcNS_11char_traitsIcEEE{lsEP,rsEP,3getER}NS_15basic_streambuf*
    effects: [buffer = arg1, return arg0, *use-buffer]
  - names: _ZNSt3__113basic_[io]streamIcNS_11char_traitsIcEEE{ls,rs,3put,5flush,5seek[gp],3getE[PR],5unget,6ignore,7getline,7putback}*
    effects: return arg0
  - names: _ZNSt3__113basic_[io]streamIcNS_11char_traitsIcEEE{D,3getEv,4peek,4sync,5tell[gp],6sentry,8readsome}*
      _ZNSt3__114basic_iostreamIcNS_11char_traitsIcEEED[012]Ev
      _ZNSt3__19basic_iosI[cw]NS_11char_traitsI[cw]EEED[012]Ev
      _ZNSt3__18ios_base{D2Ev,4Init*,5imbue*,6xallocEv,15sync_with_stdioEb,3[34]__set_*}
      _ZNKSt3__18ios_base6getlocEv

  # Buffers. The pointers into their text are not followed.
  - names: _ZNSt3__115basic_streambufI[cw]NS_11char_traitsI[cw]EEE6xsputnE*
    effects: virtual arg0.13 words(_)
  - names: _ZNSt3__115basic_streambufI[cw]NS_11char_traitsI[cw]EEE6xsgetnE*
    effects: virtual arg0.10 words()
  - names: _ZNSt3__115basic_streambufI[cw]NS_11char_traitsI[cw]EEE5uflowEv
    effects: virtual arg0.9 words()
  - names: _ZNSt3__115basic_streambufI[cw]NS_11char_traitsI[cw]EEE6setbufE*
    effects: return arg0
  - names: _ZNSt3__113basic_filebufIcNS_11char_traitsIcEEEC1*
    effects: vtable arg0
  - names: _ZNSt3__115basic_streambufI[cw]NS_11char_traitsI[cw]EEE{C2,D,4swap,4sync,5imbue,7seek,8overflow,9pbackfail,9showmanyc,9underflow}*
      _ZNSt3__115basic_stringbufIcNS_11char_traitsIcEENS_9allocatorIcEEE{D,3str,7seek,8overflow,9pbackfail,9underflow}*
      _ZNKSt3__115basic_stringbufIcNS_11char_traitsIcEENS_9allocatorIcEEE3strEv
      _ZNSt3__113basic_filebufIcNS_11char_traitsIcEEE{C2,D}*
      _ZNSt3__114basic_[io]fstreamIcNS_11char_traitsIcEEE4open*
  - names: _ZNSt3__113basic_filebufIcNS_11char_traitsIcEEE*
    effects: [buffer = arg0, return arg0, *use-buffer]

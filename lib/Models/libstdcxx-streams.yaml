# The streams of GNU's C++ library on 64-bit targets. docs/models.md describes
# the format.
#
# Any operation on a stream may call any virtual function of its buffer. These
# calls count for the function that gave the buffer to the stream. A basic_ios
# has its buffer at byte 232 and its ctype facet at 240: inline code reads both.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  - names: _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EE{4init,5rdbuf,9set_rdbuf,C[12]}EP*
    effects:
      - buffer = arg1; *(arg0 + 232) = buffer; *(arg0 + 240) = library
      - "@streambuf = buffer; return @streambuf; return library"
      # From imbue to overflow, in the order of <streambuf>.
      - &use-buffer |
        virtual buffer.2 words(library)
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
  # Inline code that moves a stream calls this, and sets the buffer itself.
  - names: _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EE15_M_cache_locale*
    effects:
      - buffer = *(arg0 + 232); @streambuf = buffer; *(arg0 + 240) = library
      - *use-buffer
  - names: _ZNKSt9basic_iosI[cw]St11char_traitsI[cw]EE5rdbufEv
    effects: return *(arg0 + 232); return @streambuf; return library
  - names: _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EE3tieE*
    effects: "*(arg0 + 216) = arg1; @tied = arg1; return @tied; return library"
  - names: _ZNKSt9basic_iosI[cw]St11char_traitsI[cw]EE3tieEv
    effects: return *(arg0 + 216); return @tied; return library
  - names: _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EE5imbue*
    effects: "*arg0 = library; *(arg1 + 240) = @facet"
  - names: _ZNSt8ios_base5imbueERKSt6locale
      _ZNKSt15basic_streambufI[cw]St11char_traitsI[cw]EE6getlocEv
    effects: "*arg0 = library"
  - names: _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EEC2Ev
    effects: "*(arg0 + 240) = library"
  - names: _ZNKSt9basic_iosI[cw]St11char_traitsI[cw]EE*
      _ZNSt9basic_iosI[cw]St11char_traitsI[cw]EE{D,5clear,8setstate,11_M_setstate,10exceptions,4fill}*
      _ZNSt8ios_base{4Init*,C2Ev,D2Ev,7_M_initEv,6xallocEv,15sync_with_stdioEb}
      _ZSt21ios_base_library_initv
  - names: _ZSt3cin _ZSt4cout _ZSt4cerr _ZSt4clog _ZSt4wcin _ZSt5wcout _ZSt5wcerr
      _ZSt5wclog
    effects: stream = new; *stream[1 word] = library; return stream

  # Streams over the caller's buffer. The basic_ios follows the stream's own
  # one, two or three words. A base constructor (C2) also takes a VTT, and
  # cannot tell where the basic_ios is.
  - names: _ZNSoC1EPSt15basic_streambufIcSt11char_traitsIcEE
    effects:
      - buffer = arg1; ios = arg0 + 8; vtable arg0; vtable arg0 + 8
      - &keep-buffer
        - "*(ios + 232) = buffer; *(ios + 240) = library; @streambuf = buffer"
        - *use-buffer
  - names: _ZNSiC1EPSt15basic_streambufIcSt11char_traitsIcEE
    effects:
      - buffer = arg1; ios = arg0 + 16; vtable arg0; vtable arg0 + 16
      - *keep-buffer
  - names: _ZNSdC1EPSt15basic_streambufIcSt11char_traitsIcEE
    effects:
      - buffer = arg1; ios = arg0 + 24
      - vtable arg0; vtable arg0 + 16; vtable arg0 + 24
      - *keep-buffer
  - names: _ZNS[oid]C2EPSt15basic_streambufIcSt11char_traitsIcEE
    effects:
      - buffer = arg2; *arg0[1 word] = buffer; @streambuf = buffer
      - *use-buffer

  # Streams that contain their buffer.
  - names: _ZNSt7__cxx1119basic_ostringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EEC1*
    effects:
      - ios = arg0 + 112; vtable arg0; vtable arg0 + 8; vtable arg0 + 112
      - &own-buffer "*(ios + 232) = library; *(ios + 240) = library"
  - names: _ZNSt7__cxx1119basic_istringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EEC1*
    effects:
      - ios = arg0 + 120; vtable arg0; vtable arg0 + 16; vtable arg0 + 120
      - *own-buffer
  - names: _ZNSt7__cxx1118basic_stringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EEC1*
    effects:
      - ios = arg0 + 128; vtable arg0; vtable arg0 + 16; vtable arg0 + 24
      - vtable arg0 + 128
      - *own-buffer
  - names: _ZNSt14basic_ofstreamI[cw]St11char_traitsI[cw]EEC1*
    effects:
      - ios = arg0 + 248; vtable arg0; vtable arg0 + 8; vtable arg0 + 248
      - *own-buffer
  - names: _ZNSt14basic_ifstreamI[cw]St11char_traitsI[cw]EEC1*
    effects:
      - ios = arg0 + 256; vtable arg0; vtable arg0 + 16; vtable arg0 + 256
      - *own-buffer
  - names: _ZNSt13basic_fstreamI[cw]St11char_traitsI[cw]EEC1*
    effects:
      - ios = arg0 + 264; vtable arg0; vtable arg0 + 16; vtable arg0 + 24
      - vtable arg0 + 264
      - *own-buffer
  - names: _ZNKSt7__cxx111[89]basic_{,i,o}stringstreamI[cw]*EE5rdbufEv
      _ZNKSt14basic_[io]fstreamI[cw]*EE5rdbufEv
      _ZNKSt13basic_fstreamI[cw]*EE5rdbufEv
    effects: return library
  - names: _ZNSt7__cxx111[89]basic_{,i,o}stringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EE{D,3str}*
      _ZNK{,R}St7__cxx111[89]basic_{,i,o}stringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EE{3str,4view}Ev
      _ZNOSt7__cxx111[89]basic_{,i,o}stringstreamI[cw]St11char_traitsI[cw]ESaI[cw]EE3strEv
      _ZNSt14basic_[io]fstreamI[cw]St11char_traitsI[cw]EE{D,4open,5close,7is_open}*
      _ZNSt13basic_fstreamI[cw]St11char_traitsI[cw]EE{D,4open,5close,7is_open}*
      _ZNKSt14basic_[io]fstreamI[cw]*EE7is_openEv
      _ZNKSt13basic_fstreamI[cw]*EE7is_openEv

  # Input and output. An address that is read may be any that was written.
  - names: _ZNSolsEPKv _ZNSo9_M_insertIPKvEERSoT_
    effects: "@streamed = arg1; return arg0"
  - names: _ZNSirsERPv _ZNSi10_M_extractIPvEERSiRT_
    effects: "*arg1 = @streamed; return arg0"
  - names: _ZNSo5writeEPKcl
    effects: if words(arg2, 8) @streamed = *arg1[1 word]; return arg0
  - names: _ZNSi4readEPcl
    effects: if words(arg2, 8) *arg1[1 word] = @streamed; return arg0
  - names: _ZNSolsEPFRSoS_E _ZNSirsEPFRSiS_E
    effects: return call arg1(arg0)
  - names: _ZNSolsEPFRSt* _ZNSirsEPFRSt*
    effects: call arg1(arg0[1 word]); return arg0
  - names: _ZNSolsEPSt15basic_streambuf* _ZNSirsEPSt15basic_streambuf*
      _ZNSi3getERSt15basic_streambuf*
    effects: [buffer = arg1, return arg0, *use-buffer]
  - names: _ZNSo{ls,3put,5flush,5seekp,9_M_insert}*
      _ZNSi{rs,3getE[PR],5seekg,5unget,6ignore,7getline,7putback,10_M_extract}*
      _ZStlsI{,[cdef],[def]c}St11char_traitsIcE*
      _ZStrsI{,[cdef],[def]c}St11char_traitsIcE*
      _ZSt16__ostream_insertI[cw]St11char_traits* _ZSt4end[ls]I[cw]St11char_traits*
      _ZSt5flushI[cw]St11char_traits* _ZSt2wsI[cw]St11char_traits*
      _ZSt7getlineI[cw]St11char_traits*
    effects: return arg0
  - names: _ZNS[oid]D[012]Ev _ZNSo5tellpEv _ZNSo6sentry* _ZNKSo6sentrycvbEv
      _ZTv0_n24_NS[oid]D[01]Ev _ZThn16_NSdD[01]Ev
      _ZNSi{3getEv,4peekEv,4syncEv,5tellgEv,6sentry*,8readsomeEPcl}
      _ZNKSi6gcountEv _ZNKSi6sentrycvbEv _ZSt17__istream_extractRSiPcl
  # The iterator's buffer comes in a register, and goes back in one.
  - names: _ZNKSt8time_putI[cw]St19ostreambuf_iteratorI[cw]St11char_traitsI[cw]EEE3putE*
    effects: [buffer = arg1, return arg1, *use-buffer]

  # Buffers. The pointers into their text are not followed.
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE{6xsputn,5sputc}E*
    effects: virtual arg0.13 words(_)
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE{6xsgetn,6sbumpc}E*
    effects: virtual arg0.10 words()
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE{5uflow,5sgetc}Ev
    effects: virtual arg0.9 words()
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE8pubimbue*
    effects: "*arg0 = library; virtual arg1.2 words(arg2)"
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE{6setbuf,aS}E*
      _ZNSt7__cxx1115basic_stringbufI[cw]St11char_traitsI[cw]ESaI[cw]EE{6setbuf,aS}E*
    effects: return arg0
  - names: _ZNSt7__cxx1115basic_stringbufI[cw]St11char_traitsI[cw]ESaI[cw]EEC1*
      _ZNSt13basic_filebufI[cw]St11char_traitsI[cw]EEC1*
    effects: vtable arg0
  - names: _ZNKSt15basic_streambufI[cw]St11char_traitsI[cw]EE*
      _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE{C2,D,4set[gp],5[gp]bump,12__safe_,4swap,4sync,5imbue,7seek,8overflow,9pbackfail,9showmanyc,9underflow}*
      _ZNSt7__cxx1115basic_stringbufI[cw]St11char_traitsI[cw]ESaI[cw]EE*
      _ZNKSt7__cxx1115basic_stringbufI[cw]St11char_traitsI[cw]ESaI[cw]EE*
      _ZNSt13basic_filebufI[cw]St11char_traitsI[cw]EE{C2,D}*
      _ZNKSt13basic_filebufI[cw]St11char_traitsI[cw]EE7is_openEv
      _ZNSt12__basic_fileIcE* _ZNKSt12__basic_fileIcE*
  - names: _ZNSt15basic_streambufI[cw]St11char_traitsI[cw]EE*
      _ZNSt13basic_filebufI[cw]St11char_traitsI[cw]EE*
    effects: [buffer = arg0, return arg0, *use-buffer]

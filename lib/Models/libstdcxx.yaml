# GNU's C++ library on 64-bit targets, apart from streams.
# docs/models.md describes the format.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
models:
  # Strings hold only text. These members return *this.
  - names: _ZNSt7__cxx1112basic_stringI[cw]St11char_traitsI[cw]ESaI[cw]EE{aS,pL,6append,6assign,6insert,7replace,5erase,9_M_append,10_M_replace,14_M_replace_aux}*
      _ZNSs{aS,pL,6append,6assign,6insert,7replace,5erase,14_M_replace_aux,15_M_replace_safe}*
    effects: return arg0
  - names: _ZNSt7__cxx1112basic_stringI[cw]St11char_traitsI[cw]ESaI[cw]EE*
      _ZNKSt7__cxx1112basic_stringI[cw]St11char_traitsI[cw]ESaI[cw]EE* _ZNSs*
      _ZNKSs* _ZNSaI[cw]E[CD]* _ZStplI[cw]St11char_traitsI[cw]ESaI[cw]EE*
      _ZSt11_Hash_bytesPKvmm _ZSt15_Fnv_hash_bytesPKvmm
      _ZNKSt8__detail20_Prime_rehash_policy*
  - names: _ZSt8to_charsPcS_* _ZSt10from_charsPKcS0_*
    effects: return arg0[]

  # A tree node has its colour, parent, left and right child in its first four
  # words. The header's parent is the root, and its children the two ends.
  - names: _ZSt18_Rb_tree_incrementP* _ZSt18_Rb_tree_decrementP*
    effects: |
      node = *(arg0 + 1 word); node = *(arg0 + 2 words); node = *(arg0 + 3 words)
      node = *(node + 1 word); node = *(node + 2 words); node = *(node + 3 words)
      return node
  - names: _ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_
    effects:
      - node = arg1; header = arg3
      - &rebalance |
        node = *(header + 1 word)
        node = *(node + 2 words); node = *(node + 3 words)
        *(node + 1 word) = node; *(node + 1 word) = header
        *(node + 2 words) = node; *(node + 3 words) = node
        *(header + 1 word) = node
        *(header + 2 words) = node; *(header + 3 words) = node
  - names: _ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_
    effects:
      - node = arg0; header = arg1; return arg0
      - *rebalance
      - "*(header + 2 words) = header; *(header + 3 words) = header"

  # A list node starts with its successor and its predecessor. Each of these
  # may link its arguments and their neighbours in any way.
  - names: _ZNSt8__detail15_List_node_base9_M_unhookEv
    effects:
      - node = arg0
      - &relink |
        node = *node; node = *(node + 1 word)
        *node = node; *(node + 1 word) = node
  - names: _ZNSt8__detail15_List_node_base10_M_reverseEv
    effects: [node = arg0, *relink]
  - names: _ZNSt8__detail15_List_node_base7_M_hookEPS0_
      _ZNSt8__detail15_List_node_base4swapERS0_S1_
    effects: [node = arg0, node = arg1, *relink]
  - names: _ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_
    effects: [node = arg0, node = arg1, node = arg2, *relink]

  # A new thread runs its _State's _M_run, and then deletes it.
  - names: _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateE*
    effects: virtual (*arg1).2 words(); virtual (*arg1).1 word()
  - names: _ZSt11__once_call
    effects: return &@once_call
  - names: _ZSt15__once_callable
    effects: return &@once_callable
  - names: __once_proxy
    effects: call @once_call()
  - names: _ZNSt6thread4joinEv _ZNSt6thread6detachEv _ZNSt6thread6_StateD[012]Ev
      _ZNSt6thread20hardware_concurrencyEv _ZNSt11this_thread11__sleep_for*
      _ZNSt18condition_variable* _ZNSt28__atomic_futex_unsigned_base*
      _ZNSt13__future_base12_Result_base[CD]* _ZNSt10_Sp_locker[CD]*
      _ZNSt19_Sp_make_shared_tag5_S_eqERKSt9type_info
      _ZNSt6chrono3_V212steady_clock3nowEv _ZNSt6chrono3_V212system_clock3nowEv
      _ZNSt13random_device* _ZNKSt13random_device* _ZNSt12placeholders*

  # Exceptions.
  - names: _ZSt??__throw_* _ZSt21__glibcxx_assert_fail*
      _ZNSt15__exception_ptr13exception_ptr{C,D,4swap,9_M_addref,10_M_release}*
      _ZNKSt15__exception_ptr13exception_ptr20__cxa_exception_typeEv
      _ZNSt12system_errorD* _ZNSt12future_errorD* _ZNKSt12future_error4whatEv
      _ZNSt12bad_weak_ptrD* _ZNKSt12bad_weak_ptr4whatEv
      _ZNSt17bad_function_callD* _ZNKSt17bad_function_call4whatEv
      _ZNSt11regex_errorD* _ZN9__gnu_cxx27__verbose_terminate_handlerEv

  # The slots of error_category: 4 message, 5 default_error_condition.
  - names: _ZNSt3_V215system_categoryEv _ZNSt3_V216generic_categoryEv
      _ZSt15future_categoryv _ZSt17iostream_categoryv
    effects: return library
  - names: _ZNKSt3_V214error_category23default_error_conditionEi
    effects: return arg0
  - names: _ZNKSt3_V214error_category10equivalentEiRKSt15error_condition
    effects: virtual arg0.5 words(_) of _ZTSNSt3_V214error_categoryE
  - names: _ZNKSt3_V214error_category10_M_messageB5cxx11Ei
    effects: virtual arg1.4 words(new, this, _) of _ZTSNSt3_V214error_categoryE
  - names: _ZNSt3_V214error_categoryD[012]Ev
      _ZNKSt3_V214error_category10equivalentERKSt10error_codei

  # The program's own facets escape, so that unseen code calls their virtual
  # functions. A locale is one pointer to the library's table of facets.
  - names: _ZNSt6locale5_Impl16_M_install_facetEPKNS_2idEPKNS_5facetE
    effects: "@facet = arg2; escape arg0; escape arg2"
  - names: _ZSt9use_facetI{St,NSt}*
    effects: return library; return @facet
  - names: _ZNSt6localeC[12]E{v,PKc,RKS_*} _ZNSt6locale6globalERKS_
    effects: "*arg0 = library"
  - names: _ZNSt6localeaSERKS_
    effects: return arg0
  - names: _ZNSt6locale7classicEv
    effects: return library
  - names: _ZNSt6localeD[12]Ev _ZNKSt6localeeqERKS_ _ZNKSt6locale4name*
      _ZNKSt6locale2id5_M_idEv _ZSt9has_facetI{St,NSt}* _ZNSt5ctypeI[cw]E2idE
      _ZNSt7codecvtI*2idE _ZNSt7__cxx118numpunctI[cw]E2idE
      _ZNKSt5ctypeIcE13_M_widen_initEv _ZNKSt5ctypeIcE14_M_narrow_initEv
      _ZNKSt7__cxx118numpunctI[cw]E{13decimal_point,13thousands_sep,8grouping,8truename,9falsename}Ev

  # A path holds only text. An error_code is a number and its category.
  - names: _ZNSt10filesystem7__cxx114path{14_M_split_cmptsEv,5_ListC*}
      _ZNKSt10filesystem7__cxx114path{5_List13_Impl_deletercl,7compare,11parent_path,13relative_path,9root_,17_M_find_extension,16lexically_normal,??has_}*
      _ZNSt10filesystem{6status,14symlink_status,6remove,10remove_all,9file_size,16create_directory,18create_directories}ERKNS_7__cxx114pathE
  - names: _ZNSt10filesystem7__cxx114path{aS,dV,pL,15remove_filename,16replace_filename,17replace_extension}E*
    effects: return arg0
  - names: _ZNSt10filesystem{6status,14symlink_status,6remove,10remove_all,9file_size,16create_directory,18create_directories}ERKNS_7__cxx114pathERSt10error_code
    effects: "*(arg1 + 1 word) = library"
